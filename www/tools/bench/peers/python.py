"""Times scikit-learn and numpy on one thread, for ../python.ts.

Prints the packages' versions, or nothing if one is missing. Then answers each line of JSON on its input
with a line {"ms", "answer"}. The answer is a total log-likelihood unless the task says otherwise.
"""

import json
import sys
import warnings
from importlib.util import find_spec
from io import StringIO
from time import perf_counter

# Importing the file beside this one should leave nothing in the project.
sys.dont_write_bytecode = True

try:
    import families
    import numpy as np
    import sklearn
    from sklearn.cluster import KMeans
    from sklearn.mixture import GaussianMixture
    from threadpoolctl import threadpool_limits
except ImportError:
    sys.exit()


class Tasks:
    """Each public method is a task on the rows `x`, and returns milliseconds and an answer."""

    def __init__(self, file, timing):
        self.x = np.fromfile(file["path"], file["type"]).reshape(-1, file["columnCount"])
        self.timing = timing

    def gaussian_iteration(self, start, covariance, iterations):
        long, model = self._time(lambda: from_start(start, covariance, 1 + iterations).fit(self.x))
        short, _ = self._time(lambda: from_start(start, covariance, 1).fit(self.x))
        return (long - short) / iterations, self._log_likelihood(model)

    def bernoulli_iteration(self, start, dtype, iterations):
        """Converting the bits to floats is left out of the time."""
        x = self.x.astype(dtype)
        ms, fitted = self._time(lambda: bernoulli_em(x, start, iterations, clipped))
        return ms / iterations, bernoulli_log_likelihood(x, *fitted)

    def smoothed_bernoulli(self, start, iterations):
        """Not timed: it gives the answer that mixscope should reach."""
        x = self.x.astype(float)
        return 0, bernoulli_log_likelihood(x, *bernoulli_em(x, start, iterations, smoothed))

    def family_iteration(self, peer, iterations, **given):
        """One of the peers in families.py. The answer is None if it is not installed."""
        if not find_spec(peer):
            return 0, None
        run, score = getattr(families, peer)(self.x, **given)
        ms, fitted = self._time(lambda: run(1 + iterations))
        return ms / (1 + iterations), score(fitted)

    def fit(self, k, seed):
        ms, model = self._time(lambda: with_our_defaults(k, seed).fit(self.x))
        return ms, self._log_likelihood(model)

    def fit_each(self, k, seeds):
        """One fit for each seed, timed once. Gives the mean time, and each log-likelihood or None for a failure."""

        def fit(seed):
            try:
                return with_our_defaults(k, seed).fit(self.x)
            except ValueError:
                return None

        # To warm up.
        GaussianMixture(1).fit(self.x)
        times, models = zip(*(time_once(lambda: fit(seed)) for seed in seeds))
        return np.mean(times), [model and self._log_likelihood(model) for model in models]

    def set_up(self, start, covariance, nested):
        rows = self.x.tolist() if nested else self.x
        mixture = from_start(start, covariance, 0)
        # Given precisions and no iterations, scikit-learn reads this attribute without ever having set it.
        mixture.covariances_ = np.array(start["covariances"], float)
        ms, model = self._time(lambda: mixture.fit(rows))
        return ms, self._log_likelihood(model)

    def apply(self, model, method):
        """The answer is what the method returns, flattened."""
        call = getattr(restored(model), method)
        ms, values = self._time(lambda: call(self.x))
        return ms, values.ravel().tolist()

    def sample(self, model, seed):
        """Draws as many rows as `x` has. The answer is their number."""
        mixture = restored(model, np.random.RandomState(seed))
        ms, (rows, _) = self._time(lambda: mixture.sample(len(self.x)))
        return ms, len(rows)

    def select(self, ks, seed):
        """The answer is the best BIC."""
        return self._time(lambda: min(with_our_defaults(k, seed).fit(self.x).bic(self.x) for k in ks))

    def k_means(self, k, seed):
        """Like ours, it runs until no label changes. The answer is the inertia."""
        return self._time(lambda: KMeans(k, n_init=10, tol=0, max_iter=1000, random_state=seed).fit(self.x).inertia_)

    def read_table(self, text, dialect):
        """The answer is the sum of the numbers, or None without pandas."""
        if not find_spec("pandas"):
            return 0, None
        import pandas

        ms, frame = self._time(lambda: pandas.read_csv(StringIO(text), **dialect))
        return ms, float(frame.select_dtypes("number").to_numpy().sum())

    def _log_likelihood(self, model):
        return model.score_samples(self.x).sum()

    def _time(self, call):
        """The rule of ../timing.ts."""
        repeats, least, most = (self.timing[name] for name in ("repeats", "leastMs", "mostMs"))
        answer, times, spent = call(), [], 0
        while (len(times) < repeats or spent < least) and spent < most:
            ms, answer = time_once(call)
            times.append(ms)
            spent += ms
        return min(times), answer


def time_once(call):
    began = perf_counter()
    answer = call()
    return 1000 * (perf_counter() - began), answer


def with_our_defaults(k, seed):
    return GaussianMixture(k, n_init=10, tol=1e-6, max_iter=1000, random_state=seed)


def from_start(start, covariance, iterations):
    # Every start has unit covariances, which are their own inverses. scikit-learn may draw a start even
    # when it is given one, so it is asked for its cheapest kind.
    return GaussianMixture(
        len(start["weights"]),
        covariance_type=covariance,
        weights_init=start["weights"],
        means_init=start["means"],
        precisions_init=np.array(start["covariances"], float),
        init_params="random_from_data",
        max_iter=iterations,
        tol=0,
    )


def restored(model, random_state=None):
    """scikit-learn's form of a saved mixture with full covariances."""
    mixture = GaussianMixture(len(model["weights"]), random_state=random_state)
    for name in ("weights", "means", "covariances"):
        setattr(mixture, f"{name}_", np.array(model[name], float))
    inverses = np.linalg.inv(np.linalg.cholesky(mixture.covariances_))
    mixture.precisions_cholesky_ = np.ascontiguousarray(inverses.transpose(0, 2, 1))
    return mixture


def clipped(ones, counts):
    return np.clip(ones / counts, 1e-6, 1 - 1e-6)


def smoothed(ones, counts):
    return (ones + 0.1) / (counts + 0.2)


def bernoulli_log_joint(x, weights, means):
    log_off = np.log1p(-means)
    return x @ (np.log(means) - log_off).T + (log_off.sum(axis=1) + np.log(weights))


def bernoulli_em(x, start, iterations, estimate):
    """Each half-step is one BLAS product, in the precision of `x`."""
    weights, means = (np.array(start[name], x.dtype) for name in ("weights", "means"))
    for _ in range(iterations):
        joint = bernoulli_log_joint(x, weights, means)
        # Shares below e^-50 would lead to subnormal numbers, and BLAS crawls on those.
        shares = np.exp(np.maximum(joint - joint.max(axis=1, keepdims=True), -50))
        shares /= shares.sum(axis=1, keepdims=True)
        counts = shares.sum(axis=0)
        weights = counts / len(x)
        means = estimate(shares.T @ x, counts[:, np.newaxis])
    return weights, means


def bernoulli_log_likelihood(x, weights, means):
    return np.logaddexp.reduce(bernoulli_log_joint(x, weights, means), axis=1).sum(dtype=float)


def main():
    # Runs of a fixed length all warn that they did not converge.
    warnings.simplefilter("ignore")
    print(f"scikit-learn {sklearn.__version__}, numpy {np.__version__}", flush=True)
    with threadpool_limits(1):
        for request in map(json.loads, sys.stdin):
            task = getattr(Tasks(request["file"], request["timing"]), request["task"])
            ms, answer = task(**request["settings"])
            print(json.dumps({"ms": ms, "answer": answer}, allow_nan=False), flush=True)


if __name__ == "__main__":
    main()
