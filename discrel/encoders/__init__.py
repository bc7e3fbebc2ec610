"""Pretrained encoders, an optional extra: their vectors as features, frozen or tuned on mined examples."""

import warnings

# Transformers looks for a notebook widget, for progress bars that we turn off.
warnings.filterwarnings("ignore", "IProgress not found")
