START = 1500.0
def expected_score(own: float, other: float) -> float:
    return 1 / (1 + 10 ** ((other - own) / 400))
