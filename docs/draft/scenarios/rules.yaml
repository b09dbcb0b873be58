format: 1
given:
  shared: {round: 1}
  first: {pack: [Carousel, Roller Coaster, Juggler]}
  second: {pack: [Pie Cart, Big Wheel, Big Top]}
  third: {pack: [Juggler, Dodgems, Fire Eater]}
  fourth: {pack: [Beer Tent, Tea Garden, Ghost Train]}
scenarios:
  - name: Each player builds or sells, and the packs go to the left
    given: {fourth: {fair: [Swing Boats]}}
    script:
      - not_offered: {first: build Roller Coaster}
      - {first: build Carousel, second: [pass, sell Big Top], third: build Juggler, fourth: build Beer Tent}
      - until: {turn: 2, step: pick}
      - expect_now:
          first: {coins: 2, fair: [Carousel], pack: [Tea Garden, Ghost Train]}
          second: {coins: 8, fair: 0, pack: [Roller Coaster, Juggler]}
          third: {coins: 7}
          fourth: {coins: 4}
  - name: In the second round they go to the right
    given: {step: hand_on, shared: {round: 2}}
    script:
      - until: {turn: 2, step: pick}
      - expect_now: {first: {pack: [Pie Cart, Big Wheel, Big Top]}}
  - name: A new round pays income
    given:
      shared: {deck: [24 Juggler]}
      first: {pack: [], fair: [Noodle Bar, Carousel]}
      second: {pack: []}
      third: {pack: []}
      fourth: {pack: []}
    script:
      - until: pick
      - expect_now: {shared: {round: 2}, first: {coins: 9, pack: 6}, fourth: {coins: 5, pack: 6}}
  - name: Fame counts other stalls and a neighbour's, coins add to it, and the highest score wins
    given:
      step: hand_on
      shared: {round: 3}
      first: {pack: [], coins: 9, fair: [Fortune Teller]}
      second: {pack: [], coins: 3, fair: [Big Top, Brass Band, Food Hall, Dodgems]}
      third: {pack: [], coins: 0, fair: [Dodgems, 3 Swing Boats]}
      fourth: {pack: [], coins: 0}
    script:
      - until: over
      - expect: {winner: second, first: {score: 4}, second: {score: 14}, third: {score: 8}}
