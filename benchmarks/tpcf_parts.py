"""What each part of `tpcf` adds: OPE on the tuning set, with one setting changed. Needs OTB_TUNING."""

import tempfile

from measure import data_folder, show

import otbrun

CHANGES = {
    "Nothing": {},
    "No sparse-code channels": {"atoms": 0},
    "No gradient channels": {"gradients": False},
    "No colour channels": {"colours": 0},
    "Sparse-code channels alone": {"gradients": False, "colours": 0},
    "No mode-1 subspace": {"rank": 0},
    "No colour histogram": {"histogram_weight": 0},
    "No memory": {"memory": False},
    "No momentum": {"momentum": 0},
    "No scale": {"scale": False},
    "No rotation": {"rotation": False},
    "With aspect": {"aspect": True},
}


def main() -> None:
    data = data_folder("OTB_TUNING")
    with tempfile.TemporaryDirectory() as out:
        for name, params in CHANGES.items():
            otbrun.track("tpcf", data, out=out, name=name, params=params)
        scores = otbrun.evaluate(out, data)
    rows = [
        [
            name,
            " ".join(f"{key}={value}".lower() for key, value in params.items()),
            f"{scores.auc[name]:.3f}",
            f"{scores.auc[name] - scores.auc['Nothing']:+.3f}",
            f"{scores.precision[name]:.3f}",
        ]
        for name, params in CHANGES.items()
    ]
    show(scores.coverage.iloc[0], ["Change", "--param", "AUC", "Difference", "Precision"], rows)


if __name__ == "__main__":
    main()
