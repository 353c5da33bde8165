# %% [markdown]
# # The EM algorithm, from scratch
#
# You will write EM twice: with Gaussians, to find two kinds of eruption of the Old Faithful geyser, and with Bernoulli
# components, to sort 600 handwritten digits without being told what any of them is. Allow about 90 minutes.
#
# In each task, replace `raise NotImplementedError` with your code, run the cell, and run the check beneath it. The
# check compares your numbers with those of the mixscope library, and tries to say what is wrong if they differ. No task
# needs more than about ten lines. Loops over the components are fine.
#
# | Symbol | In the code | Shape | Meaning |
# | --- | --- | --- | --- |
# | $x_n$ | `X` | (N, D) | The data: N rows of D numbers |
# | $\pi_k$ | `weights` | (K,) | The chance of picking each of K components |
# | $\mu_k$ | `means`, `masters` | (K, D) | Their means |
# | $\Sigma_k$ | `covariances` | (K, D, D) | Their covariance matrices |
# | $\gamma_{nk}$ | `responsibilities` | (N, K) | The chance that component k made row n |

# %%
import matplotlib.pyplot as plt
import numpy as np

import check

# %% [markdown]
# ## Part 1: Old Faithful (50 minutes)
#
# Each row is one eruption: how long it lasted, and the wait until the next, both in minutes.

# %%
faithful = np.loadtxt("faithful.csv", delimiter=",", skiprows=1)

plt.scatter(*faithful.T, s=12, color="grey")
plt.xlabel("Eruption (minutes)")
plt.ylabel("Wait (minutes)")
plt.show()

# %% [markdown]
# There seem to be two groups, so we model the rows as a mixture of K = 2 Gaussians: $p(x) = \sum_k \pi_k \, p_k(x)$.
#
# ### Task 1: the Gaussian's log density
#
# $$\ln p_k(x) = -\tfrac12 \left[ D \ln 2\pi + \ln \det \Sigma_k + (x - \mu_k)^\top \Sigma_k^{-1} (x - \mu_k) \right]$$
#
# Here alone, $\pi$ is 3.14159… Useful: `np.linalg.inv` or `np.linalg.solve`, and `np.linalg.det` or
# `np.linalg.slogdet`. The checks also try other sizes of data, so take N, D and K from the arguments.


# %%
def gaussian_log_density(X, mean, covariance):
    """ln p(x) for each row, of shape (N,), under one Gaussian. mean is (D,) and covariance is (D, D)."""
    # BEGIN SOLUTION
    offsets = X - mean
    squared_distances = np.sum(offsets * np.linalg.solve(covariance, offsets.T).T, axis=1)
    _, log_determinant = np.linalg.slogdet(covariance)
    return -0.5 * (X.shape[1] * np.log(2 * np.pi) + log_determinant + squared_distances)
    # END SOLUTION


# %%
check.gaussian_log_density(gaussian_log_density)

# %% [markdown]
# ### Task 2: the E step
#
# We never see which component made a row, but Bayes' rule gives the chance that each one did. The denominator is
# $p(x_n)$, so the log-likelihood $L$ comes almost free.
#
# $$\gamma_{nk} = \frac{\pi_k \, p_k(x_n)}{\sum_j \pi_j \, p_j(x_n)} \qquad\qquad
# L = \sum_n \ln \sum_k \pi_k \, p_k(x_n)$$
#
# Begin with the N × K table of $\pi_k \, p_k(x_n)$. In this part it is safe to take `np.exp` of a log density. Useful:
# `np.column_stack`, and `sum` with `axis` and `keepdims`.


# %%
def e_step(X, weights, means, covariances):
    """Returns the responsibilities, of shape (N, K), and the log-likelihood, a number."""
    # BEGIN SOLUTION
    log_densities = [gaussian_log_density(X, mean, covariance) for mean, covariance in zip(means, covariances)]
    joint = weights * np.exp(np.column_stack(log_densities))
    totals = joint.sum(axis=1, keepdims=True)
    return joint / totals, np.log(totals).sum()
    # END SOLUTION


# %%
check.e_step(e_step)

# %% [markdown]
# ### Task 3: the M step
#
# Refit each component to all the rows, counting row $n$ as $\gamma_{nk}$ of a row. The covariance is taken about the
# *new* mean.
#
# $$N_k = \sum_n \gamma_{nk} \qquad \pi_k = \frac{N_k}{N} \qquad \mu_k = \frac{1}{N_k} \sum_n \gamma_{nk} \, x_n \qquad
# \Sigma_k = \frac{1}{N_k} \sum_n \gamma_{nk} \, (x_n - \mu_k)(x_n - \mu_k)^\top$$
#
# Useful: for two arrays of N rows, `A.T @ B` is $\sum_n a_n b_n^\top$.


# %%
def m_step(X, responsibilities):
    """Returns the weights (K,), the means (K, D) and the covariances (K, D, D)."""
    # BEGIN SOLUTION
    counts = responsibilities.sum(axis=0)
    means = responsibilities.T @ X / counts[:, None]
    covariances = []
    for shares, mean, count in zip(responsibilities.T, means, counts):
        offsets = X - mean
        covariances.append((shares[:, None] * offsets).T @ offsets / count)
    return counts / len(X), means, np.array(covariances)
    # END SOLUTION


# %%
check.m_step(m_step)

# %% [markdown]
# ### Task 4: the loop
#
# One iteration is an E step and then an M step. The loop need not know what the components are, so it takes the two
# steps as arguments, and you will use it again for the digits. Keep the parameters together in a tuple:
# `expect(X, *parameters)` is the E step, and `maximise(X, responsibilities)` returns the next tuple.


# %%
def run_em(expect, maximise, X, start, iterations):
    """Returns two lists, each of length iterations + 1.

    path[i] is the tuple of parameters after i iterations, so path[0] is start.
    log_likelihoods[i] is the log-likelihood of path[i].
    """
    # BEGIN SOLUTION
    responsibilities, log_likelihood = expect(X, *start)
    path, log_likelihoods = [start], [log_likelihood]
    for _ in range(iterations):
        path.append(maximise(X, responsibilities))
        responsibilities, log_likelihood = expect(X, *path[-1])
        log_likelihoods.append(log_likelihood)
    return path, log_likelihoods
    # END SOLUTION


# %%
check.run_em(run_em, e_step, m_step)

# %% [markdown]
# ### Task 5: a Gaussian as an ellipse
#
# Draw a component as the points two standard deviations from its mean, where
# $(x - \mu)^\top \Sigma^{-1} (x - \mu) = 2^2$. If $A A^\top = \Sigma$, then $x = \mu + A u$ turns a circle of points
# $u$, of radius 2, into that ellipse. Useful: `np.linspace`, and `np.linalg.cholesky`, which gives such an $A$.


# %%
def ellipse(mean, covariance):
    """Points in order round the ellipse, of shape (M, 2). M = 100 looks smooth."""
    # BEGIN SOLUTION
    angles = np.linspace(0, 2 * np.pi, 100)
    circle = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
    return mean + circle @ np.linalg.cholesky(covariance).T
    # END SOLUTION


# %%
check.ellipse(ellipse)

# %% [markdown]
# Now watch your EM work. The start is poor on purpose: its means lie in the two empty corners. Each point's colour is a
# blend of the components' colours, by its responsibilities.

# %%
COLOURS = np.array([[0.0, 0.45, 0.70], [0.84, 0.37, 0.0]])


def plot_log_likelihood(log_likelihoods):
    """Leaves out the start, which is so far below the rest that it would flatten the curve."""
    plt.figure(figsize=(6, 3))
    plt.plot(range(1, len(log_likelihoods)), log_likelihoods[1:], "o-", color="black", markersize=4)
    plt.locator_params(axis="x", integer=True)
    plt.xlabel("Iteration")
    plt.ylabel("Log-likelihood")
    plt.show()


start = check.faithful_start()
path, log_likelihoods = run_em(e_step, m_step, faithful, start, 20)

figure, panels = plt.subplots(2, 3, figsize=(10, 6), sharex=True, sharey=True, constrained_layout=True)
for panel, i in zip(panels.flat, [0, 1, 3, 6, 9, 20]):
    weights, means, covariances = path[i]
    responsibilities, _ = e_step(faithful, weights, means, covariances)
    panel.scatter(*faithful.T, s=8, color=np.clip(responsibilities @ COLOURS, 0, 1))
    for k, colour in enumerate(COLOURS):
        panel.plot(*np.transpose(ellipse(means[k], covariances[k])), color=colour)
        panel.text(*means[k], str(k), ha="center", va="center", bbox=dict(boxstyle="circle", fc="white", ec=colour))
    panel.set_title(f"Iteration {i}: L = {log_likelihoods[i]:.1f}")
figure.supxlabel("Eruption (minutes)")
figure.supylabel("Wait (minutes)")
plt.show()

plot_log_likelihood(log_likelihoods)

# %% [markdown]
# The curve never falls. The lesson's section [Why EM works](../index.html#why) shows why it cannot.
#
# ## Part 2: handwritten digits (25 minutes)
#
# Each row is now a 28 × 28 image of a 0, a 3 or a 6, as D = 784 bits, with 1 for ink. We put the labels aside, and use
# them only to score the result.

# %%
table = np.loadtxt("digits.csv", delimiter=",", skiprows=1)
labels, digits = table[:, 0].astype(int), table[:, 1:]

_, panels = plt.subplots(2, 12, figsize=(10, 1.8))
for panel, image in zip(panels.flat, digits):
    panel.imshow(image.reshape(28, 28), cmap="gray_r")
    panel.axis("off")
plt.show()

# %% [markdown]
# ### Task 6: the plain product
#
# A Bernoulli component tosses one coin for each pixel, and inks pixel $i$ with chance $\mu_{ki}$. Drawn in grey,
# $\mu_k$ is a *master image*. Write the probability of an image just as it stands, with `np.prod`.
#
# $$p_k(x) = \prod_i \mu_{ki}^{x_i} \, (1 - \mu_{ki})^{1 - x_i}$$


# %%
def bernoulli_probability(X, master):
    """p(x) for each row, of shape (N,), under one master of shape (D,)."""
    # BEGIN SOLUTION
    return np.prod(master**X * (1 - master) ** (1 - X), axis=1)
    # END SOLUTION


# %%
check.bernoulli_probability(bernoulli_probability)

# %% [markdown]
# Try an E step with it. The start is the one in Etsuji Nakai's textbook: equal weights, and three masters of faint
# noise, each scaled to sum to 1.

# %%
digits_start = check.digits_start()
weights, masters = digits_start

joint = weights * np.column_stack([bernoulli_probability(digits, master) for master in masters])
with np.errstate(invalid="ignore"):
    responsibilities = joint / joint.sum(axis=1, keepdims=True)

print("p(x) of the first five images:", joint.sum(axis=1)[:5])
print("The smallest positive float:", np.nextafter(0, 1))
print("Images whose responsibilities are NaN:", np.isnan(responsibilities).any(axis=1).sum(), "of", len(digits))

# %% [markdown]
# The formula is right, and it fails. A product of so many small numbers *underflows*: it is rounded to 0, and Bayes'
# rule becomes 0 / 0. The cure is to stay with logarithms until the very end.
#
# ### Task 7: the same in log space
#
# $$\ln p_k(x) = \sum_i \left[ x_i \ln \mu_{ki} + (1 - x_i) \ln (1 - \mu_{ki}) \right]$$
#
# You may assume that no $\mu_{ki}$ is exactly 0 or 1. Task 9 sees to that.


# %%
def bernoulli_log_density(X, master):
    """ln p(x) for each row, of shape (N,), under one master of shape (D,)."""
    # BEGIN SOLUTION
    return X @ np.log(master) + (1 - X) @ np.log(1 - master)
    # END SOLUTION


# %%
check.bernoulli_log_density(bernoulli_log_density)

# %% [markdown]
# ### Task 8: an E step that cannot underflow
#
# Let $s_{nk} = \ln \pi_k + \ln p_k(x_n)$. Taking `np.exp` of these would bring the zeros back, so first take out the
# largest of each row, $m_n = \max_k s_{nk}$. One term of the sum is then exactly 1. This is the *log-sum-exp* trick.
#
# $$\ln p(x_n) = m_n + \ln \sum_k e^{s_{nk} - m_n} \qquad\qquad \gamma_{nk} = e^{s_{nk} - \ln p(x_n)} \qquad\qquad
# L = \sum_n \ln p(x_n)$$


# %%
def bernoulli_e_step(X, weights, masters):
    """Returns the responsibilities, of shape (N, K), and the log-likelihood, a number."""
    # BEGIN SOLUTION
    scores = np.log(weights) + np.column_stack([bernoulli_log_density(X, master) for master in masters])
    largest = scores.max(axis=1, keepdims=True)
    log_totals = largest + np.log(np.exp(scores - largest).sum(axis=1, keepdims=True))
    return np.exp(scores - log_totals), log_totals.sum()
    # END SOLUTION


# %%
check.bernoulli_e_step(bernoulli_e_step)

# %% [markdown]
# ### Task 9: the M step for bits
#
# The weights are as before, and a master is the weighted average of the images. But no image has ink in its corners, so
# a plain average would be 0 there, and $\ln 0$ would spoil the next E step. So *smooth* it: pretend that each component
# has also seen each pixel inked $a$ times, and blank $a$ times.
#
# $$\pi_k = \frac{N_k}{N} \qquad\qquad \mu_{ki} = \frac{a + \sum_n \gamma_{nk} \, x_{ni}}{2a + N_k}$$


# %%
def bernoulli_m_step(X, responsibilities, a=0.1):
    """Returns the weights (K,) and the masters (K, D)."""
    # BEGIN SOLUTION
    counts = responsibilities.sum(axis=0)
    return counts / len(X), (a + responsibilities.T @ X) / (2 * a + counts[:, None])
    # END SOLUTION


# %%
check.bernoulli_m_step(bernoulli_m_step)

# %% [markdown]
# ### Putting it together
#
# There is nothing more to write. Your loop from task 4 runs the two new steps.

# %%
check.digits_run(run_em, bernoulli_e_step, bernoulli_m_step)

# %%
digits_path, digits_log_likelihoods = run_em(bernoulli_e_step, bernoulli_m_step, digits, digits_start, 20)

shown = [0, 1, 2, 3, 5, 10, 20]
_, panels = plt.subplots(3, len(shown), figsize=(10, 4.5))
for column, i in zip(panels.T, shown):
    column[0].set_title(f"Iteration {i}" if i > 0 else "Start (stretched)", fontsize=10)
    for panel, master in zip(column, digits_path[i][1]):
        # The starting masters are so faint that they would look blank on a scale from 0 to 1.
        panel.imshow(np.reshape(master, (28, 28)), cmap="gray_r", vmin=0, vmax=1 if i > 0 else None)
        panel.set(xticks=[], yticks=[])
for k, panel in enumerate(panels[:, 0]):
    panel.set_ylabel(f"Component {k}")
plt.show()

plot_log_likelihood(digits_log_likelihoods)

# %% [markdown]
# Only now do we look at the labels. Give each image to its most responsible component, and count the digits in each.
# The accuracy is the share of images that have their component's commonest label.


# %%
def count_labels(parameters):
    """A table with a row for each component, and columns for the digits 0, 3 and 6."""
    chosen = np.argmax(bernoulli_e_step(digits, *parameters)[0], axis=1)
    groups = [labels[chosen == k] for k in range(len(parameters[0]))]
    return np.array([[np.sum(group == digit) for digit in (0, 3, 6)] for group in groups])


def accuracy(parameters):
    return count_labels(parameters).max(axis=1).sum() / len(digits)


for k, (zeros, threes, sixes) in enumerate(count_labels(digits_path[-1])):
    print(f"Component {k}: {zeros:3} zeros, {threes:3} threes, {sixes:3} sixes")
print(f"Accuracy: {accuracy(digits_path[-1]):.1%}")

# %%
check.summary()

# %% [markdown]
# ## Part 3: questions (15 minutes)
#
# Predict each answer first, and then try it.
#
# **1. Twins.** Start both Gaussians with the same mean and the same covariance. Where does EM take them, and why?

# %%
# BEGIN SOLUTION
twins = (np.full(2, 0.5), np.array([[2.0, 80.0]] * 2), np.array([np.diag([1.0, 50.0])] * 2))
twins_path, twins_log_likelihoods = run_em(e_step, m_step, faithful, twins, 20)
print("Means:", *twins_path[-1][1], "Mean of the data:", faithful.mean(axis=0))
print("L:", np.round(twins_log_likelihoods[:4], 1))
# END SOLUTION

# %% [markdown]
# BEGIN SOLUTION
# The two densities cancel in Bayes' rule, so every row's responsibilities are just the weights. One M step gives both
# components the mean and covariance of all the data, and there they stay. EM never goes downhill, but it can stop where
# the ground is merely level. The start must break the symmetry.
# END SOLUTION

# %% [markdown]
# **2. Luck.** Fit the digits from ten starts of your own, with masters from
# `np.random.default_rng(seed).uniform(0.25, 0.75, (3, 784))`. Do they agree? Without labels, which would you keep?
# If numpy warns of a division by zero in `log`, a component has lost all its images, and its weight is 0.

# %%
# BEGIN SOLUTION
results = []
for seed in range(10):
    noise = np.random.default_rng(seed).uniform(0.25, 0.75, (3, 784))
    tried, scores = run_em(bernoulli_e_step, bernoulli_m_step, digits, (np.full(3, 1 / 3), noise), 20)
    results.append((scores[-1], accuracy(tried[-1]), seed))
for score, share, seed in sorted(results, reverse=True):
    print(f"Seed {seed}: L = {score:.0f}, accuracy {share:.1%}")
# END SOLUTION

# %% [markdown]
# BEGIN SOLUTION
# They do not agree: EM climbs to a local maximum, and the start decides which. Keep the run with the highest
# log-likelihood, which needs no labels. Here that avoids the runs that mix two digits up, though it need not pick the
# very most accurate: EM fits pixels, and knows nothing of what we call a 3.
# END SOLUTION

# %% [markdown]
# **3. Too good to be true.** Add a third Gaussian to your fit of Old Faithful, centred on the first row, with weight
# 0.01 and covariance $\varepsilon I$. Compute $L$ as $\varepsilon$ goes from $10^{-2}$ to $10^{-100}$. Is the highest
# likelihood always the best model?

# %%
# BEGIN SOLUTION
weights, means, covariances = path[-1]
print(f"Two components: L = {log_likelihoods[-1]:.1f}")
for epsilon in [1e-2, 1e-5, 1e-10, 1e-30, 1e-100]:
    spiked = np.append(0.99 * weights, 0.01), [*means, faithful[0]], [*covariances, epsilon * np.eye(2)]
    print(f"With a spike of variance {epsilon:g}: L = {e_step(faithful, *spiked)[1]:.1f}")
# END SOLUTION

# %% [markdown]
# BEGIN SOLUTION
# No. The spike's density at its own row is $1 / (2 \pi \varepsilon)$, and the other two components look after the other
# rows, so $L$ grows without limit while the model learns nothing about geysers. We want a good *local* maximum: put a
# floor under the variances, and distrust a component that holds only a row or two. Bernoulli components cannot do this,
# because a probability is at most 1.
# END SOLUTION

# %% [markdown]
# **4. Forgery.** Draw new digits from your masters, by inking each pixel with its chance. How do they differ from
# handwriting, and which assumption of the model is to blame?

# %%
# BEGIN SOLUTION
generator = np.random.default_rng(0)
weights, masters = digits_path[-1]
_, panels = plt.subplots(1, 12, figsize=(10, 1))
for panel, k in zip(panels, generator.choice(len(weights), size=len(panels), p=weights)):
    panel.imshow((generator.random(784) < masters[k]).reshape(28, 28), cmap="gray_r")
    panel.axis("off")
plt.show()
# END SOLUTION

# %% [markdown]
# BEGIN SOLUTION
# They have the right outline, but are speckled where a pen leaves a stroke. Within a component the pixels are
# independent, so ink in one pixel says nothing about its neighbour. More components would sharpen the masters, since
# each could take one style of one digit.
# END SOLUTION
