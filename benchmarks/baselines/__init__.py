"""The baselines of the SNAPS paper, assembled from parts of the package."""
