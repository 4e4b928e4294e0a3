# Chapters 4 and 6 and the appendix on recent seasons:
#   snakemake --cores 2 --configfile config/2022-2023.yaml
# Keys that are not here keep their values from config.yaml.
output: runs/2022-2023
seasons: [2022, 2023]
players: [Carlos Alcaraz, Novak Djokovic, Rafael Nadal, Casper Ruud]
ranked_players: [Novak Djokovic, Carlos Alcaraz, Daniil Medvedev, Jannik Sinner]
final_set: tiebreak-10
