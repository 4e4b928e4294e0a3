$schema: https://json-schema.org/draft/2020-12/schema
description: The keys of config/config.yaml, which explains each.
type: object
additionalProperties: false
$defs:
  # List items given with --config arrive as text.
  seasons:
    type: array
    minItems: 1
    maxItems: 60
    items: {type: [integer, string], minimum: 1850, maximum: 2199, pattern: "^[12][0-9]{3}$"}
  four_players:
    {type: array, minItems: 4, maxItems: 4, uniqueItems: true, items: {type: string, minLength: 1}}
  files: {type: array, items: {type: string}}
  classes: {type: integer, minimum: 4, maximum: 100}
  seed: {type: integer, minimum: 0}
  batches: {type: integer, minimum: 2, maximum: 100000}
  size: {type: integer, minimum: 2, maximum: 1000000}
properties:
  output: {type: string, minLength: 1, pattern: "^[^{}]*$"}
  source: {enum: [auto, raw, reference]}
  tour: {enum: [atp, wta]}
  seasons: {$ref: "#/$defs/seasons"}
  events:
    {type: array, minItems: 1, maxItems: 12, uniqueItems: true, items: {type: string, minLength: 1}}
  players: {$ref: "#/$defs/four_players"}
  ranked_players: {$ref: "#/$defs/four_players"}
  match_files: {$ref: "#/$defs/files"}
  ranking_files: {$ref: "#/$defs/files"}
  date_order: {enum: [null, day-first, month-first, year-first]}
  corrections: {type: [string, "null"]}
  encoding: {type: [string, "null"]}
  retirements: {type: boolean}
  round_robin: {type: boolean}
  field_classes: {$ref: "#/$defs/classes"}
  sample_classes: {$ref: "#/$defs/classes"}
  best_of: {enum: [1, 3, 5]}
  final_set: {enum: [tiebreak, advantage, tiebreak-10, tiebreak-at-12, match-tiebreak]}
  top: {enum: [4, 8, 16, 32, 64, 128]}
  seeded: {type: integer, minimum: 4, maximum: 1024}
  bootstrap_samples: {type: integer, minimum: 40, maximum: 100000}
  bootstrap_seed: {$ref: "#/$defs/seed"}
  seed: {$ref: "#/$defs/seed"}
  scale: {type: number, minimum: 0.01, maximum: 1000}
  trials: {$ref: "#/$defs/size"}
  repeats: {$ref: "#/$defs/batches"}
  game_batches: {$ref: "#/$defs/batches"}
  match_batches: {$ref: "#/$defs/batches"}
  consistency_matches: {$ref: "#/$defs/size"}
  tournaments: {$ref: "#/$defs/size"}
  tournament_sets: {$ref: "#/$defs/batches"}
  pair_matches: {$ref: "#/$defs/size"}
  needle_drops: {type: integer, minimum: 1000000, maximum: 10000000}
  batch_size: {type: integer, minimum: 10, maximum: 100000}
  amplitude: {type: number, minimum: 0, maximum: 1}
  tiers: {type: integer, minimum: 1, maximum: 128}
  forecast_seasons: {$ref: "#/$defs/seasons"}
