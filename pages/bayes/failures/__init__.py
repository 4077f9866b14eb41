"""The tabs inside When “naive” fails."""
