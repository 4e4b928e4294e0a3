import sys

from tennis_markov.cli import main

sys.exit(main())
