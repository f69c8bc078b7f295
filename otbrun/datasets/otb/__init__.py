"""OTB (Wu, Lim and Yang, CVPR 2013 and TPAMI 2015): its catalogue, its rules, and where to fetch it."""
