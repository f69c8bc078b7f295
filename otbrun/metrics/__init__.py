"""What can be measured of boxes, each thing defined once. A data set picks from these."""
