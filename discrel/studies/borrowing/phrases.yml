# The connectives whose probabilities in the gap are the encoder's guess at each relation. They translate the
# English ones, and were not tuned. Each is at most two tokens of XLM-RoBERTa.

fr:
  contrast: [Mais, Pourtant, Cependant, Toutefois, Au contraire, En revanche]
  result: [Donc, Ainsi, Par conséquent, En conséquence, Dès lors]
  explanation: [Car, Parce que, En effet, Après tout]
  continuation: [Et, Aussi, De plus, En plus, Par ailleurs, De même]
  detail: [En particulier, En gros, En clair, Bref, En bref]
  example: [Par exemple]
  sequence: [Puis, Ensuite, Plus tard, Finalement, Après]

de:
  contrast: [Aber, Doch, Dennoch, Trotzdem, Allerdings, Im Gegenteil]
  result: [Also, Deshalb, Daher, Somit]
  explanation: [Denn, Weil, Schließlich, Immerhin]
  continuation: [Und, Auch, Außerdem, Zudem, Ferner, Ebenso, Zusätzlich, Gleichzeitig, Darüber hinaus]
  detail: [Konkret, Genauer, Insbesondere, Das heißt, Kurz gesagt]
  example: [Zum Beispiel, Beispielsweise, Beispiel]
  sequence: [Dann, Später, Danach, Anschließend]
