"""The lab's checks: one function for each task. The expected numbers are mixscope's, from reference.json.

A slip is recognised by what it would do to the expected answer, so that the answers are not written out here.
"""

import copy
import functools
import json
import traceback
from pathlib import Path

import numpy as np

# Far above the rounding of any correct method, and well below the effect of a slip such as N − 1.
_RELATIVE = 1e-5
_ABSOLUTE = 1e-8

_FOLDER = Path(__file__).parent
_REFERENCE = json.loads((_FOLDER / "reference.json").read_text(encoding="utf-8"))
_OTHER_SIZES = "It is right for Old Faithful, but not for other data. Take N, D, K and all else from the arguments."

_passed = {}


class NotYet(Exception):
    """A check has failed."""

    def _render_traceback_(self):
        """Jupyter shows this in place of a traceback, which would only lead into this file."""
        return [f"Not yet. {self}"]


class _Run:
    """mixscope's run of EM on some rows."""

    def __init__(self, name, X=None):
        run = _REFERENCE[name]
        self.X = np.array(run["rows"]) if X is None else X
        self.path = [tuple(np.array(part) for part in parameters) for parameters in run["path"]]
        self.start = self.path[0]
        self.log_likelihoods = np.array(run["logLikelihoods"])
        # Each holds two (N, K) tables: for the start, and after one iteration.
        self.log_densities = np.array(run["logDensities"]).transpose(0, 2, 1)
        self.responsibilities = np.array(run["responsibilities"])


def _read(name):
    return np.loadtxt(_FOLDER / name, delimiter=",", skiprows=1)


_FAITHFUL = _Run("faithful", _read("faithful.csv"))
_MADE_UP = _Run("madeUp")
_DIGITS = _Run("digits", _read("digits.csv")[:, 1:])


def faithful_start():
    """The weights, means and covariances that mixscope started from."""
    return copy.deepcopy(_FAITHFUL.start)


def digits_start():
    """The weights and masters that mixscope started from."""
    return copy.deepcopy(_DIGITS.start)


def _check(examine):
    """Makes a check of a function that raises NotYet, or else returns the relative differences that it found."""
    name = examine.__name__
    _passed[name] = False

    @functools.wraps(examine)
    def check(*functions):
        _passed[name] = False
        try:
            with np.errstate(all="ignore"):
                differences = examine(*functions)
        except NotImplementedError as error:
            unwritten = traceback.extract_tb(error.__traceback__)[-1].name
            raise NotYet(f"{unwritten} is not written yet. Write it, run its cell, and run this one again.") from None
        _passed[name] = True
        print(f"Passed: {name}. The largest relative difference is {max(differences):.0e}.")

    return check


def _arrays(values):
    for value in values:
        if isinstance(value, tuple):
            yield from _arrays(value)
        elif isinstance(value, np.ndarray):
            yield value


def _call(function, *arguments):
    copies = copy.deepcopy(arguments)
    result = function(*copies)
    if not all(np.array_equal(*pair) for pair in zip(_arrays(arguments), _arrays(copies))):
        raise NotYet("Your function changes an array that it was given. Write a = a - b, say, and not a -= b.")
    if result is None:
        raise NotYet("Your function returned nothing. Does it end with return?")
    return result


def _parts(result, *names):
    if not isinstance(result, (tuple, list)) or len(result) != len(names):
        raise NotYet(f"Expected {len(names)} things, in this order: {', '.join(names)}.")
    return result


def _numbers(what, value):
    try:
        return np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise NotYet(f"The {what} cannot be made into an array of numbers. Are its parts all of one shape?") from None


def _array(what, value, shape, if_not_finite="Look for 0 / 0, or the logarithm of 0 or of a negative number."):
    found = _numbers(what, value)
    if found.shape != shape:
        hint = "Check the axis of each sum."
        if shape == ():
            hint = "It is one number: the sum over all the rows."
        elif found.shape == shape[::-1]:
            hint = "It is transposed."
        elif found.squeeze().shape == shape:
            hint = "It has a spare axis of length 1."
        elif len(shape) == 1 and found.shape == 2 * shape:
            hint = "You have paired every row with every other, but need only each row with itself."
        raise NotYet(f"The shape of the {what} should be {shape}, but is {found.shape}. {hint}")
    if not np.isfinite(found).all():
        count = np.sum(~np.isfinite(found))
        raise NotYet(f"NaN or infinity in the {what}: {count} of {found.size} numbers. {if_not_finite}")
    return found


def _compare(what, found, expected, slips=(), absolute=_ABSOLUTE):
    """Each slip is a wrong answer and the hint for it. Returns the largest difference, over the largest number."""
    close = np.isclose(found, expected, rtol=_RELATIVE, atol=absolute)
    if close.all():
        return np.max(np.abs(found - expected)) / np.max(np.abs(expected))
    first = tuple(int(index) for index in np.argwhere(~np.atleast_1d(close))[0][: np.ndim(found)])
    where = f" at {list(first)}" if first else ""
    hints = (hint for wrong, hint in slips if np.allclose(found, wrong, rtol=_RELATIVE, atol=absolute))
    hint = next(hints, "Compare your code with the formula, term by term.")
    raise NotYet(f"In the {what}{where}, you have {found[first]:.7g} and mixscope has {expected[first]:.7g}. {hint}")


def _on_both(examine):
    """Old Faithful has D = K = 2, which hides a mix-up of the two. The made-up rows have D = 3 and K = 4."""
    differences = examine(_FAITHFUL)
    try:
        return differences + examine(_MADE_UP)
    except NotYet as failure:
        raise NotYet(f"{_OTHER_SIZES} {failure}") from None
    except (ValueError, IndexError) as error:
        raise RuntimeError(_OTHER_SIZES) from error


@_check
def gaussian_log_density(function):
    def examine(run, k):
        _, means, covariances = run.start
        expected = run.log_densities[0][:, k]
        found = _array("log densities", _call(function, run.X, means[k], covariances[k]), expected.shape)
        constant = run.X.shape[1] * np.log(2 * np.pi) / 2
        volume = np.log(np.linalg.det(covariances[k])) / 2
        distance = -expected - constant - volume
        slips = [
            (np.exp(expected), "That is the density. Return its logarithm."),
            (-expected, "The sign is wrong."),
            (2 * expected, "The factor ½ is missing."),
            (expected + constant, "The term D ln 2π is missing."),
            (expected + constant - np.log(2 * np.pi) / 2, "ln 2π counts D times, once for each column."),
            (expected + volume, "The term ln det Σ is missing."),
            (expected - volume, "The factor ½ applies to ln det Σ too."),
            (expected + 2 * volume, "ln det Σ has the wrong sign. It is the determinant of Σ, not of its inverse."),
            (expected + volume - np.exp(2 * volume) / 2, "Take the logarithm of the determinant."),
            (expected - distance, "The factor ½ applies to the squared distance too."),
        ]
        return _compare("log densities", found, expected, slips)

    return _on_both(lambda run: [examine(run, k) for k in range(len(run.start[0]))])


def _e_step(function, run, i, **hints):
    expected, total, weights = run.responsibilities[i], run.log_likelihoods[i], run.path[i][0]
    found, found_total = _parts(_call(function, run.X, *run.path[i]), "responsibilities", "log-likelihood")
    found = _array("responsibilities", found, expected.shape, **hints)
    sums = found.sum(axis=1)
    if found.min() < 0:
        raise NotYet("Some responsibilities are negative. Are they, or the densities in them, still logarithms?")
    if not np.allclose(sums, 1):
        row = np.argmax(np.abs(sums - 1))
        hint = "Your columns do: use axis=1." if np.allclose(found.sum(axis=0), 1) else "Divide by the row's total."
        raise NotYet(f"Each row of responsibilities must sum to 1, but row {row} sums to {sums[row]:.7g}. {hint}")

    def shares(table):
        return table / table.sum(axis=1, keepdims=True)

    slips = [
        (shares(expected / weights), "The weights πₖ are left out."),
        (shares(expected / weights * np.exp(weights)), "In log space, add ln πₖ, and not πₖ."),
        (shares(weights * run.log_densities[i]), "Bayes' rule needs densities, and these are log densities."),
        (expected == expected.max(axis=1, keepdims=True), "Share each row out. Giving it all to one is k-means."),
    ]
    difference = _compare("responsibilities", found, expected, slips)
    # Where the weights are equal, a slip with them cancels in the responsibilities and shows only here.
    slips = [
        (total / len(run.X), "That is the mean over the rows. Return the sum."),
        (-total, "The sign is wrong."),
        (total - len(run.X) * np.log(weights[0]), "The weights πₖ are left out."),
        (total + len(run.X) * (weights[0] - np.log(weights[0])), "In log space, add ln πₖ, and not πₖ."),
        (0, "Take the totals before dividing by them: afterwards each is 1."),
        (-np.log(expected.max(axis=1)).sum(), "Add back the largest score of each row, which you took out."),
    ]
    return [difference, _compare("log-likelihood", _array("log-likelihood", found_total, (), **hints), total, slips)]


@_check
def e_step(function):
    return _on_both(lambda run: _e_step(function, run, 0) + _e_step(function, run, 1))


def _weights(found, expected, row_count):
    slips = [
        (expected * row_count, "Those are the counts Nₖ. Divide them by N."),
        (1 / len(expected), "The weights are refitted too."),
    ]
    return _compare("weights", _array("weights", found, expected.shape), expected, slips)


@_check
def m_step(function):
    def examine(run):
        X, shares, (weights, means, covariances) = run.X, run.responsibilities[0], run.path[1]
        found = _parts(_call(function, X, shares), "weights", "means", "covariances")
        counts = len(X) * weights[:, None, None]

        def about(centres):
            return covariances + np.array([np.outer(shift, shift) for shift in means - centres])

        mean_slips = [
            (means * weights[:, None], "Divide by Nₖ, and not by N."),
            (means * counts[:, 0], "Divide by Nₖ."),
            (X.mean(axis=0), "That is the mean of all the data. Weight each row by its responsibility."),
            (means * weights[:, None] / np.resize(weights, X.shape[1]), "Divide row k by Nₖ: try counts[:, None]."),
        ]
        unbiased = counts / (counts - np.sum(shares**2, axis=0)[:, None, None] / counts)
        covariance_slips = [
            (covariances * counts / (counts - 1), "Divide by Nₖ, and not by Nₖ − 1: this is maximum likelihood."),
            (covariances * unbiased, "np.cov corrects for bias, like N − 1, unless you give it bias=True."),
            (covariances * counts / len(X), "Divide by Nₖ, and not by N."),
            (covariances * counts / (len(X) - 1), "Divide by Nₖ, and not by N − 1."),
            (covariances * counts, "Divide by Nₖ."),
            (about(run.start[1]), "That is the spread about the old means. Use the ones that you have just computed."),
            (about(X.mean(axis=0)), "That is the spread about the mean of all the data. Use each component's own."),
            (about(0), "Subtract the mean from the rows first."),
            (covariances * np.eye(X.shape[1]), "The variances are right, but the terms off the diagonal are missing."),
            (
                [(g[:, None] * (X - m)).T @ (g[:, None] * (X - m)) / g.sum() for g, m in zip(shares.T, means)],
                "The responsibility is in both factors, so it counts twice.",
            ),
        ]
        return [
            _weights(found[0], weights, len(X)),
            _compare("means", _array("means", found[1], means.shape), means, mean_slips),
            _compare("covariances", _array("covariances", found[2], covariances.shape), covariances, covariance_slips),
        ]

    return _on_both(examine)


def _loop(loop, expect, maximise, run, names):
    iterations = len(run.path) - 1
    path, totals = _parts(_call(loop, expect, maximise, run.X, run.start, iterations), "path", "log_likelihoods")
    for name, found in [("path", path), ("log_likelihoods", totals)]:
        if not hasattr(found, "__len__") or len(found) != iterations + 1:
            raise NotYet(f"{name} should be a list of {iterations + 1}: the start, and then {iterations} iterations.")
    expected = run.log_likelihoods
    slips = [
        (expected[0], "It never changes. Give each E step the newest parameters."),
        (np.append(expected[0], expected[:-1]), "It lags by one. The E step scores the parameters that go into it."),
        (np.repeat(expected, 2)[: len(expected)], "Each value comes twice. Give each E step the newest parameters."),
        (np.append(expected[1:], expected[-1]), "It is ahead by one. Begin with the start itself."),
    ]
    differences = [_compare("log_likelihoods", _array("log_likelihoods", totals, expected.shape), expected, slips)]
    for i, (found, parameters) in enumerate(zip(path, run.path)):
        for name, found_part, part in zip(names, _parts(found, *names), parameters):
            what = f"{name} of path[{i}]"
            differences.append(_compare(what, _array(what, found_part, part.shape), part))
    return differences


@_check
def run_em(loop, expect, maximise):
    calls = set()

    def noted(name, step):
        return lambda *arguments, **named: calls.add(name) or step(*arguments, **named)

    steps = noted("expect", expect), noted("maximise", maximise)
    differences = _on_both(lambda run: _loop(loop, *steps, run, ["weights", "means", "covariances"]))
    if len(calls) < 2:
        raise NotYet("Call expect and maximise, and not e_step and m_step, so that the loop can serve the digits too.")
    return differences


@_check
def ellipse(function):
    def examine(mean, covariance):
        found = _numbers("points", _call(function, mean, covariance))
        if found.ndim != 2 or found.shape[1] != 2 or len(found) < 12:
            raise NotYet(f"The shape of the points should be (M, 2), with M at least 12, but is {found.shape}.")
        found = _array("points", found, found.shape)
        undo = np.linalg.inv(np.linalg.cholesky(covariance))
        u, v = undo @ (found - mean).T
        radii = np.hypot(u, v)
        if not np.allclose(radii, 2, rtol=_RELATIVE):
            hint = "Is the circle multiplied by A, and not by Σ or Aᵀ? With points in rows, Au is u @ A.T."
            if np.allclose(radii, radii[0]):
                hint = "The shape is right. The circle needs a radius of 2."
            elif np.allclose(np.hypot(*(undo @ found.T)), 2):
                hint = "Add the mean."
            span = " to ".join(dict.fromkeys(f"{radius:.3g}" for radius in (radii.min(), radii.max())))
            raise NotYet(f"The points should be 2 standard deviations from the mean, but are {span}. {hint}")
        angles = np.arctan2(v, u)
        if np.max(np.abs(np.angle(np.exp(1j * (angles - np.roll(angles, 1)))))) > np.pi / 4:
            raise NotYet("The points lie on the ellipse, but should go all the way round it, in order: from 0 to 2π.")
        return np.max(np.abs(radii / 2 - 1))

    _, means, covariances = _FAITHFUL.path[-1]
    return [examine(mean, covariance) for mean, covariance in zip(means, covariances)]


def _masters():
    """Masters from the start and after one iteration, each with its log density for every image."""
    for i in (1, 0):
        yield from zip(_DIGITS.path[i][1], _DIGITS.log_densities[i].T)


def _blanks(master):
    """What the blank pixels add to each image's log density."""
    return np.array([np.log(1 - master[image == 0]).sum() for image in _DIGITS.X])


@_check
def bernoulli_probability(function):
    def examine(master, logs):
        found = _array("probabilities", _call(function, _DIGITS.X, master), logs.shape)
        slips = [
            (logs, "That is the logarithm, which comes next. Return the product itself."),
            (np.exp(logs - _blanks(master)), "Blank pixels count too, each with the chance 1 − μ."),
        ]
        # Below 1e-300 a float is about to lose its digits, so correct methods may differ.
        return _compare("probabilities", found, np.exp(logs), slips, absolute=1e-300)

    return [examine(*pair) for pair in _masters()]


@_check
def bernoulli_log_density(function):
    def examine(master, expected):
        underflow = "The logarithm of a product that has underflowed comes too late. Add up the logarithms."
        found = _array("log densities", _call(function, _DIGITS.X, master), expected.shape, underflow)
        slips = [
            (expected - _blanks(master), "Blank pixels count too, each with ln(1 − μ)."),
            (expected / len(master), "That is the mean over the pixels. Return the sum."),
            (-expected, "The sign is wrong."),
        ]
        return _compare("log densities", found, expected, slips)

    return [examine(*pair) for pair in _masters()]


@_check
def bernoulli_e_step(function):
    underflow = "np.exp has underflowed. First subtract from each row its own largest score."
    # The start underflows, and the parameters after one iteration have unequal weights.
    return [found for i in (0, 1) for found in _e_step(function, _DIGITS, i, if_not_finite=underflow)]


@_check
def bernoulli_m_step(function):
    def examine(a, weights, masters):
        found = _parts(_call(function, _DIGITS.X, _DIGITS.responsibilities[0], a), "weights", "masters")
        counts = len(_DIGITS.X) * weights[:, None]
        ink = masters * (counts + 2 * a) - a
        slips = [
            (ink / counts, "That is the plain average. Smooth it with a."),
            ((ink + a) / (counts + a), "Add 2a below the line: a for ink, and a for blank."),
            ((ink + a) / counts, "Add 2a below the line too."),
            (ink / (counts + 2 * a), "Add a above the line too."),
            ((ink + a) / (len(_DIGITS.X) + 2 * a), "Divide by Nₖ + 2a, and not by N + 2a."),
            (_DIGITS.path[1][1], f"Use the argument a, which here is {a}."),
        ]
        return [
            _weights(found[0], weights, len(_DIGITS.X)),
            _compare("masters", _array("masters", found[1], masters.shape), masters, slips),
        ]

    smoother = _REFERENCE["smoother"]
    usual = examine(_REFERENCE["smoothing"], *_DIGITS.path[1])
    return usual + examine(smoother["smoothing"], *map(np.array, smoother["parameters"]))


@_check
def digits_run(loop, expect, maximise):
    def smoothed(X, responsibilities):
        return maximise(X, responsibilities, _REFERENCE["smoothing"])

    return _loop(loop, expect, smoothed, _DIGITS, ["weights", "masters"])


def summary():
    left = [name for name, passed in _passed.items() if not passed]
    if left:
        raise NotYet(f"These checks have not passed: {', '.join(left)}.")
    print(f"Passed: all {len(_passed)} checks.")
