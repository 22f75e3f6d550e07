"""Draw the output of robustness.py: `python benchmarks/plot.py SCORES.tsv PICTURE.svg`.

Needs matplotlib, which the package does not.
"""

import sys
from pathlib import Path

from matplotlib import pyplot

rows = [line.split("\t") for line in Path(sys.argv[1]).read_text().splitlines()]
langs = list(dict.fromkeys(row[0] for row in rows))
pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "fixed"}
figure, plots = pyplot.subplots(1, len(langs), figsize=(9, 3), sharey=True, squeeze=False)
for lang, plot in zip(langs, plots[0], strict=True):
    for system, style in (("stack", "o-"), ("ngram", "s--")):
        points = [
            r for r in rows if (r[0], r[1], r[3]) == (lang, system, "joint") and r[2].isdigit()
        ]
        plot.semilogx(
            [int(r[2]) for r in points], [float(r[4]) for r in points], style, label=system, ms=4
        )
    plot.set(title=lang, xlabel="tweets per author")
    plot.set_xticks([1, 10, 100, 1000], ["1", "10", "100", "1,000"])
    plot.grid(alpha=0.3)
plots[0][0].set_ylabel("joint accuracy")
plots[0][0].legend()
figure.savefig(sys.argv[2], bbox_inches="tight", metadata={"Date": None})
