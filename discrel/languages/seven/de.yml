# The seven relations in German, as a connective file. The guide's page on mining explains the layout.
# A bare form keeps its settings from the language's own list.
#
# As there, only uses that leave an ordinary main clause are mined: an adverb inside its clause, or a phrase
# that a comma or a colon sets off.

contrast: [aber, doch, allerdings, jedoch, hingegen, dennoch, trotzdem, gleichwohl, andererseits]
result:
  deshalb:
  deswegen:
  daher:
  folglich:
  infolgedessen:
  mithin:
  somit: &inside {patterns: [medial], unpunctuated: true}
explanation: [denn, nämlich]
continuation: [außerdem, zudem, überdies, ferner, darüber hinaus]
detail:
  das heißt: &apart
    comma: true
    patterns: [initial]
    not_before: '(?:dass|wenn|ob)\b'
    spellings: [das heisst, soll heißen, heißt, das bedeutet]
  mit anderen worten: {<<: *apart, spellings: [anders gesagt, anders ausgedrückt, anders formuliert]}
  genauer gesagt: {<<: *apart, spellings: [genauer, konkret, im detail]}
  kurz gesagt: {<<: *apart, spellings: [kurzum, kurz]}
  im klartext: {<<: *apart, spellings: [sprich]}
  insbesondere: *inside
example:
  beispielsweise: *inside
  zum beispiel: *inside
  # Before a quantity it means "about".
  etwa:
    <<: *inside
    not_before: '(?x: (?:\w+\ )? (?: \d | ein(?:e[mnrs]?)?\b | zwei | drei | vier | fünf | sechs | sieben | acht | neun
      | zehn | zwölf | hälfte | halb | doppelt | gleich | jede | hundert | tausend | so\b ) )'
  # These belong to a noun phrase.
  wie etwa: {patterns: [none], spellings: [wie beispielsweise, wie zum beispiel, als etwa, als beispielsweise, in etwa]}
sequence:
  danach: {<<: *inside, not_before: 'aus\b'}
  anschließend: {<<: *inside, spellings: [anschliessend]}
  daraufhin: *inside
  dann: {<<: *inside, not_before: '(?:aber|doch)\b|.*(?:\?|\b(?:wenn|falls)\b)'}
