# What is in the box of Merlins Erben. A room can name a changed copy of this file:
#   settings: {components: my-box.yaml}
# docs/configuration.md explains the entries, and docs/merlins-erben.md marks the house rules.

# The rings are a1-a12, b1-b18 and c1-c24, from the inside. Fields not named here are blank.
board:
  star: [a2, a4, a6, a8, a10, a12]
  plant: [b5, b11, b17, c3, c11, c19]  # with six, the plants last for most of the game
  # Few, and far from the stars. If the first roll reached Cerridwen, the first player would win.
  ghost: [c7, c15, c23]
  sun: [c1, c9, c17]
  moon: [c5, c13, c21]

# Only the 5 and the Doppelknick lead straight from a star to a ghost field, so they share a die.
dice:
  - - {move: 1, circle: true}
    - {move: 2, circle: true}
    - {move: 5}
    - {move: gerade}
    - {move: knick}
    - {move: doppelknick}
  - - {move: 1}
    - {move: 1, circle: true}
    - {move: 2}
    - {move: 3, circle: true}
    - {move: 4}
    - {move: 6}

# Each cult has `count` cards of each plant. A potion is one mistletoe and different other kinds.
# Exchanges sort hands quickly, so with more even counts most games would have a potion.
plants:
  - {name: Mistel, value: 5, count: 1, mistletoe: true}
  - {name: Klee, value: 7, count: 6}
  - {name: Farn, value: 9, count: 3}
  - {name: Efeu, value: 11, count: 1}
  - {name: Salbei, value: 13, count: 1}
  - {name: Alraune, value: 15, count: 1}

spells:
  - {name: Ernte, deck: sonne, effect: harvest, count: 2}
  - {name: Rückenwind, deck: sonne, effect: wind, count: 1}
  - {name: Hellsicht, deck: sonne, effect: peek, count: 1}
  - {name: Fürsprache, deck: sonne, effect: add_vote, count: 2}
  - {name: Bann, deck: mond, effect: banish, count: 1}
  - {name: Nebel, deck: mond, effect: swap, count: 1}
  - {name: Raub, deck: mond, effect: rob, count: 2}
  - {name: Schweigen, deck: mond, effect: strike_vote, count: 2}
  - {name: Fluch, deck: mond, effect: curse, count: 1}

# Whoever summons a ghost draws one card from each deck of its `gift`.
# The last two neither score on the rings nor help in every turn; without gifts nobody takes them.
# Morrigan is summoned late and needs time to reach a druid, so she does not rest.
ghosts:
  - {name: Cerridwen, cult: mond, power: two_plants}
  - {name: Arianrhod, cult: mond, power: pass_druids}
  - {name: Epona, cult: mond, power: one_less}
  - {name: Brigid, cult: sonne, power: either_deck}
  - {name: Lugh, cult: sonne, power: reroll}
  - {name: Taranis, cult: sonne, power: protect}
  - {name: Zwergenkönig, article: der, power: free_vote, gift: [pflanze]}
  - {name: Morrigan, power: thief, gift: [pflanze, pflanze, pflanze], rests: false}

points:
  figure: 20      # each own figure on the Platz
  ghost: 10       # each own ghost of the winning cult on the rings
  potion: 30      # each potion of the winning cult
  thief: 20       # taken from Morrigan's owner, who would not bother to steal for much less
  curse: 15       # taken for each Fluch in the hand; the more, the fewer moon spells are drawn
  leaderboard_divisor: 10
  leaderboard_win: 25

numbers:
  figures_to_end: 5
  druid_votes: 3
  potion_kinds: 3   # different plants in a potion, besides the mistletoe
  wind_steps: 3
  # A summoned ghost sits out this many further rounds. Otherwise ghosts fill the Platz by round six.
  rest_rounds: 1
  last_round: 30
  warning_rounds: 3
