# Every setting of the workflow. Override one with `--config seed=7`, or several with
# `--configfile FILE`. Unknown keys are rejected.

# Where results/, figures/ and logs/ go. A study gets a folder under runs/ unless it names one.
output: .
# raw: measure from match files. reference: copy the measurements from data/reference/.
# auto: raw if the files are here or can be downloaded, and reference otherwise.
source: auto

## Data. Changing these, or any key below but the seeds and sample sizes, asks another question.
## The run is then a study of its own, not the reproduction.
# atp or wta.
tour: atp
# Consecutive seasons. Chapter 4 uses the first, and chapter 6 ends with the last.
seasons: [2007, 2008, 2009]
# Knockout events that every season has, in calendar order. Figures 4.9-4.12 show the last two.
events: [Australian Open, French Open, Wimbledon, US Open]
# The four players of chapter 4, who must have played in the first season, and the four of chapter 6.
players: [James Blake, Roger Federer, Rafael Nadal, Andy Roddick]
ranked_players: [Roger Federer, Rafael Nadal, Andy Murray, Andy Roddick]
# Your own files, in place of the pinned downloads. Without lists, ranks come from the matches.
match_files: []
ranking_files: []
# day-first or month-first, for files whose dates do not show which.
date_order: null

## Measurement. Changing these needs the raw files.
# Whether the sample keeps retirements, and events with a round-robin stage.
retirements: true
round_robin: false
# Chi-square classes for a whole season (printed), and for an event or a player (inferred).
field_classes: 12
sample_classes: 8
# The format of simulated matches in chapters 4 and 6.
best_of: 5
final_set: tiebreak
# Players ranked at each date, and players grouped into seeding tiers at the last.
top: 16
seeded: 128
# Resamples for the bootstrap intervals. Their own seed lets `seed` change without the raw files.
bootstrap_samples: 400
bootstrap_seed: 2012

## Experiments
# Each experiment seeds its generator from this and its own name.
seed: 2012
# Multiplies every sample size below it, down to needle_drops.
scale: 1
# Games, sets or matches behind each point of chapter 3's curves, and each pair of Figure 3.16.
trials: 1000
# Repeats of each estimate whose spread is measured (Figures 3.3-3.5 and 4.5).
repeats: 400
# Batches of games (Figure 4.6) and of matches (Table 4.3, Figure 4.8).
game_batches: 1000
match_batches: 100
# Matches behind each point of Figure 4.7.
consistency_matches: 10000
# Tournaments per draw (Tables 4.4 and 4.5) and per ranking date (Table 6.2).
tournaments: 1000
# Sets of 1,000 tournaments (Figure 6.1, Table 6.3).
tournament_sets: 1000
# Matches per pair for the matrix ranking (Table 6.4).
pair_matches: 1000
# Drops of Buffon's needle.
needle_drops: 1000000

# Games or matches in a batch. Inferred from the printed standard deviations.
batch_size: 300
# The relative size of chapter 3's non-iid effects.
amplitude: 0.2
# The number of seeding tiers.
tiers: 8

## `snakemake forecast`: the seasons to score. It learns from 1991 on, and its settings from 1993-2018.
forecast_seasons: [2019, 2021, 2022, 2023, 2024]
