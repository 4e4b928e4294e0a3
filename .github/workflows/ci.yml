name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # A Debian image, for its browsers: Ubuntu has only snaps.
    container:
      image: python:3.15-trixie
      # Tests of interrupted runs need their orphans reaped.
      options: --init
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          path: project
      # The data repositories, at the commits of src/tennis_markov/download/pins.json.
      - uses: actions/checkout@v7
        with:
          repository: Tennismylife/TML-Database
          ref: c5537eed87d8a76f3adb598cdf506d885872923b
          path: mirror/matches
      - uses: actions/checkout@v7
        with:
          repository: Tennismylife/TML-Rankings-Database
          ref: 66abe784b8885580310022355c3f343e93960ddf
          path: lists
      - uses: actions/checkout@v7
        with:
          repository: Kadantte/tennis_atp
          ref: 50556f555d80b35cb388fc877b95692bfcb01845
          path: challengers
          sparse-checkout: /atp_matches_qual_chall_*.csv
          sparse-checkout-cone-mode: false
      - uses: actions/checkout@v7
        with:
          repository: eminkazdaloglu/tennis_wta
          ref: b12002990a9aeeeaa42e53bdce180a27f5ddbe34
          path: wta
          sparse-checkout: /wta_matches_????.csv
          sparse-checkout-cone-mode: false
      - uses: actions/checkout@v7
        with:
          repository: ejb711/tennis_pointbypoint
          ref: 2c5a82d9f607787968e24380286c432011b9f909
          path: points
          sparse-checkout: /archived/pbp_matches_*_main_*.csv
          sparse-checkout-cone-mode: false
      - uses: actions/checkout@v7
        with:
          repository: redhairedcelt/College_Football_Analysis
          ref: 47175e90c33e492b47a01f842d462aa47858b535
          path: football
          sparse-checkout: /scraped_results_df.csv
          sparse-checkout-cone-mode: false
      - name: Lay the files out as a mirror
        run: |
          mv "lists/Official ATP Rankings" mirror/rankings
          mv points/archived mirror/points
          mv football mirror/football
          mkdir mirror/challengers mirror/wta
          for file in challengers/*.csv wta/*.csv; do
            mv "$file" "mirror/${file%%/*}/${file##*_}"
          done
      - run: project/.ci/run "$PWD/mirror"
