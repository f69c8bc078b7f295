"""The tensor-pooling tracker of Ma, Huang, Shen and Shao (2016), and its three pooling ablations."""
