"""Where mining still pays: the seven relations, with an encoder and no annotation."""
