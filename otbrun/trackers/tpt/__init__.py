"""Tensor pooling (Ma, Huang, Shen and Shao, 2016) and its three ablations.

| The paper                                  | Module                                                  |
|--------------------------------------------|---------------------------------------------------------|
| Algorithm 3, the tracking loop             | `tracker`, with its values in `params`                  |
| Particles (eq. 7) and negative samples     | `sampling`                                              |
| The dictionary, by k-means++               | `dictionary`                                            |
| Patches and their codes (eq. 8)            | `encoder`                                               |
| Tensor, average and max pooling            | `pooling`                                               |
| The reconstruction errors (eq. 9)          | `tensor_model`                                          |
| The likelihood (eq. 11), updates (eq. 12)  | `appearance`                                            |
| IRTSA (Algorithm 2), Tucker decomposition  | `tensor_learning`; Algorithm 1 is `maths.subspace`      |

The other modules only make these fast. `lattice` and `patch_order` find the patches that templates share,
`tensors` keeps their codes sparse, and `products`, `mode_products` and `eigenvectors` do the algebra on them.
"""
