# The seven relations in English, as a connective file. The guide's page on mining explains the layout.
# A bare form keeps its settings from the language's own list.

contrast: [but, yet, however, nevertheless, nonetheless, still, even so, by contrast, in contrast, by comparison,
           conversely, on the other hand, on the contrary, although, though, even though, whereas]
result: [so, therefore, thus, hence, consequently, accordingly, as a result, as a consequence, for this reason,
         that is why, with the result that, it follows that]
explanation:
  because:
  this is because:
  for:
  the reason is that:
  for the simple reason that:
  due to the fact that:
  after all: {comma: true, patterns: [initial, medial]}
continuation: [moreover, furthermore, in addition, additionally, also, further, similarly, likewise, separately,
               what is more]
# "Indeed" and "in fact" are left out, since the PDTB often has them as a conjunction.
detail:
  specifically: {comma: true, spellings: [more specifically]}
  in particular: {comma: true}
  more precisely: {comma: true, spellings: [to be precise, to be more precise, to be specific]}
  namely: {comma: true}
  in essence: {comma: true}
  in other words:
  that is:
  that is to say:
  put simply:
  put another way:
  in short:
  in sum:
  in summary:
  to sum up:
  in a nutshell:
# At the end of a sentence these mostly belong to a noun phrase.
example:
  for example: &example {comma: true, patterns: [initial, medial], not_before: '(?:which|who|where)\b'}
  for instance: *example
  as an example: {comma: true, spellings: [by way of example, to take one example, to give an example]}
sequence:
  # "Then there is" goes on with a list. With a modal verb or in a question, it mostly draws a conclusion.
  then:
    patterns: [initial]
    not_before: '(?x: (?: again | there | (?:i|we|you)\ (?:have|come|also) | comes? | let | of\ course | finally ) \b
      | .* (?: \? | \b (?:can|could|will|would|shall|should|must|may|might) \b ) )'
  subsequently: {patterns: [initial, medial]}
  afterwards: {spellings: [afterward, shortly afterwards, shortly afterward, soon afterwards, soon afterward]}
  thereafter: {spellings: [shortly thereafter, soon thereafter]}
  later: {comma: true, patterns: [initial], spellings: [later on]}
  after that: {comma: true, patterns: [initial], spellings: [after this, following this, soon after, shortly after]}
