"""Collaborative voting (Liu, Li, Ji and Wang): the candidates are the dictionary, and the templates vote.

| The paper                                   | Module                                             |
|---------------------------------------------|----------------------------------------------------|
| The tracking loop (section 4)               | `tracker`, with its values in `params`             |
| The candidates                              | `sampling`                                         |
| The templates' codes on them (eq. 5)        | `tracker`, which calls `maths.lasso.wide`          |
| Votes and weights (eqs. 6 to 12, 16)        | `voting`                                           |
| The template update (Algorithm 1)           | `templates`; its PCA is `maths.subspace`           |
| Trivial templates (eqs. 13 and 14)          | `reconstruction`                                   |
"""
