format: 1
given:
  shared: {pile: [Five of Clubs], suit: clubs}
  second: {hand: [King of Hearts, Two of Spades]}
scenarios:
  - name: A card must match the suit or the rank, or be an eight, which names a suit
    given:
      first: {hand: [Two of Clubs, Five of Hearts, Eight of Spades, Nine of Hearts]}
      shared: {deck: [Ace of Clubs]}
    script:
      - offered: {first: [play Two of Clubs, play Five of Hearts, draw]}
      - not_offered: {first: [play Nine of Hearts, stop]}
      - first: play Eight of Spades > hearts
      - until: play
      - offered: {second: play King of Hearts}
      - not_offered: {second: play Two of Spades}
  - name: After five draws a player may pass, and may not draw
    given:
      first: {hand: [Nine of Hearts]}
      shared: {deck: [6 Ace of Clubs]}
    script:
      - first: [draw, draw, draw, draw, draw]
      - not_offered: {first: draw}
      - first: stop
      - expect: {active: second, first: {hand: 6}}
  - name: An empty hand wins
    given: {first: {hand: [Two of Clubs]}}
    script:
      - first: play Two of Clubs
      - expect: {winner: first, ending: out}
  - name: Three passes on an empty deck block the game, and the smaller penalty wins
    given: {first: {hand: [Eight of Hearts]}}
    script:
      - first: stop
      - until: play
      - second: stop
      - until: play
      - first: stop
      - expect: {winner: second, ending: blocked}   # 12 against 50
  - name: With three, it takes four passes to block the game
    set: {players: 3}
    given: {first: {hand: [Eight of Hearts]}, third: {hand: [Three of Hearts]}}
    script:
      - first: stop
      - until: {turn: 4, step: play}
      - expect_now: {winner: none, active: first}
      - first: stop
      - expect: {winner: third, places: [3, 2, 1], ending: blocked}
