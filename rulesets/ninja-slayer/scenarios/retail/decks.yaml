format: 1
scenarios:
  - name: Decks have 50 cards, and may hold eight of one alias under two names
    about: This rush deck has four each of Firecracker Kid and Twin Exhaust, whose alias is Short Fuse.
    covers: [copy_limit=name_and_alias]
    decks: [rush, removal]
    script:
      - until: {turn: 1, step: stand}
      - expect: {first: {hand: 4, deck: 46}, second: {hand: 4, deck: 46}}
