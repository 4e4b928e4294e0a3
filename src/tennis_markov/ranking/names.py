"""The ranking methods' names, apart from their code so that `--help` need not load it."""

DESCRIPTIONS = {
    "bradley-terry": "Bradley-Terry on wins",
    "bradley-terry-games": "Bradley-Terry on the share of games",
    "elo": "Elo",
    "win-percentage": "Share of matches won",
    "keener": "Keener's eigenvector on wins",
    "keener-share": "Keener's eigenvector on the share of games",
    "keener-smoothed": "Keener's eigenvector on the smoothed share",
    "keener-skewed": "Keener's eigenvector on the skewed share",
    "keener-nonlinear": "Keener's nonlinear fixed point",
    "keener-least-squares": "Keener's least squares",
    "pagerank": "PageRank",
    "colley": "Colley's matrix",
    "random-walker": "Random walker",
    "atp-points": "Simplified ATP points",
    "tournament": "Chapter 6's tournament ranking",
    "matrix": "Chapter 6's matrix ranking",
    "dynamic": "Dynamic serve and return skills",
}
