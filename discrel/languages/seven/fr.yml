# The seven relations in French, as a connective file. The guide's page on mining explains the layout.
# A bare form keeps its settings from the language's own list.

contrast:
  mais:
  cependant:
  néanmoins:
  pourtant:
  en revanche:
  par contre:
  à l'inverse:
  malgré tout:
  pour autant:
  cela dit:
  d'un autre côté:
  bien que:
  même si:
  toutefois: {mobile: true}
# "Ainsi" is left out, since it also opens an example, and "et" since it fits almost any relation.
result: [donc, par conséquent, en conséquence, c'est pourquoi, de ce fait, du coup, dès lors, si bien que,
         de sorte que]
explanation: [en effet, car, parce que, puisque, après tout, étant donné que, vu que]
continuation: [de plus, en outre, par ailleurs, d'autre part, en plus, parallèlement]
detail:
  en particulier: {comma: true}
  plus précisément: {comma: true, spellings: [plus exactement, plus particulièrement, plus spécifiquement]}
  concrètement: {comma: true, spellings: [plus concrètement, très concrètement]}
  autrement dit:
  en d'autres termes: {comma: true, spellings: [en d'autres mots]}
  en clair: {comma: true}
  en bref: {comma: true, spellings: [bref]}
  en somme: {comma: true}
  en résumé: {comma: true, spellings: [pour résumer]}
example:
  # Inside a sentence and beside a comma, it mostly belongs to a noun phrase.
  "par exemple,": {patterns: [initial]}
  par exemple: {patterns: [medial], unpunctuated: true}
  à titre d'exemple: {comma: true}
sequence:
  # "Puis il y a" goes on with a list.
  puis: {category: coordinator, patterns: [initial], not_before: 'il y a\b'}
  # At the start of a sentence it mostly means "secondly".
  ensuite: {patterns: [medial], unpunctuated: true}
  y a ensuite: {patterns: [none]}
  par la suite: {patterns: [initial, medial]}
  plus tard: {comma: true, patterns: [initial], spellings: [un peu plus tard]}
  peu après: {comma: true, patterns: [initial], spellings: [peu de temps après]}
  après cela: {comma: true, patterns: [initial], spellings: [après quoi]}
