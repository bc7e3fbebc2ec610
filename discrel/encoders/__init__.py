"""Pretrained encoders, an optional extra: their vectors as features, frozen or tuned on mined examples."""
