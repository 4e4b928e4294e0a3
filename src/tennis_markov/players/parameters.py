"""The columns of a fit, apart from fitting so that the models do not depend on the reader."""

PARAMETERS = ["serve_mean", "serve_sd", "return_mean", "return_sd"]
# Values of the column `fit`: how much of a player's fit is his own.
OWN, FIELD_SPREAD, FIELD = "own", "field's spread", "field's fit"
