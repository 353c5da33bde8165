"""EM from a given start in StepMix, studenttmixture and numpy, for python.py.

Each function takes the rows and the start, and returns two more: one takes so many iterations, and the other turns its
result into a log-likelihood. The packages take no start, so the steps of their own loops are called directly.
"""

import numpy as np
from scipy.special import gammaln


def stepmix(x, start, row_weights=None):
    from stepmix import StepMix

    weights, has_gaps = np.array(start["weights"]), np.isnan(x).any()
    row_weights = np.ones(len(x)) if row_weights is None else np.array(row_weights, float)
    if "probabilities" in start:
        # Given whole numbers, it would encode them again in every step.
        chances = np.array(start["probabilities"])
        k, columns, count = chances.shape
        x = np.where(np.isnan(x)[..., None], np.nan, x[..., None] == np.arange(count)).reshape(len(x), -1)
        kind, first = "categorical", {"pis": chances.reshape(k, -1)}
        options = {"integer_codes": False, "max_n_outcomes": count, "total_outcomes": columns * count}
    else:
        kind, first, options = "gaussian_diag", {name: np.array(start[name]) for name in ("means", "covariances")}, {}
    model = StepMix(len(weights), measurement=kind + "_nan" * int(has_gaps), measurement_params=options)
    model._initialize_parameters(x, np.random.RandomState(0))

    def run(iterations):
        model.weights_ = weights
        model._mm.parameters.update(first)
        for _ in range(iterations):
            _, log_shares = model._e_step(x, sample_weight=row_weights)
            model._m_step(x, np.exp(log_shares), sample_weight=row_weights)
        return model

    return run, lambda model: model._e_step(x, sample_weight=row_weights)[0] * row_weights.sum()


def studenttmixture(x, start):
    from studenttmixture import EMStudentMixture

    weights, means = np.array(start["weights"]), np.array(start["means"])
    model, identities = EMStudentMixture(len(weights), fixed_df=False), np.dstack([np.eye(x.shape[1])] * len(weights))

    def expect(weights, means, _scales, roots, degrees):
        return model.Estep(x, degrees, means, roots, weights, None)

    def run(iterations):
        fitted = weights, means, identities, identities, np.full(len(weights), float(start["degreesOfFreedom"]))
        for _ in range(iterations):
            shares, trust, _ = expect(*fitted)
            fitted = model.Mstep(x, shares, trust, *fitted[2:])
        return fitted

    return run, lambda fitted: expect(*fitted)[2] * len(x)


def numpy(x, start):
    """Poisson components, which none of the packages has. Each half-step is one BLAS product."""

    def log_joint(weights, rates):
        return np.log(rates) @ x.T + (np.log(weights) - rates.sum(axis=1))[:, None]

    def run(iterations):
        weights, rates = np.array(start["weights"]), np.array(start["means"])
        for _ in range(iterations):
            joint = log_joint(weights, rates)
            shares = np.exp(joint - joint.max(axis=0))
            shares /= shares.sum(axis=0)
            counts = shares.sum(axis=1)
            weights, rates = counts / len(x), shares @ x / counts[:, None]
        return weights, rates

    return run, lambda fitted: np.logaddexp.reduce(log_joint(*fitted)).sum() - gammaln(x + 1).sum()
