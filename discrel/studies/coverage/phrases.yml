# The connectives whose probabilities in the gap are an encoder's guess at each relation.
# Each list was chosen for its own control's macro-F1 on GDTB, with RoBERTa-base. The method uses the first.

up to two words:
  contrast: [But, Yet, Instead, Nevertheless, In contrast, Even so]
  result: [So, Thus, Therefore, Consequently, As such]
  explanation: [Because, Indeed, After all, Simply put]
  continuation: [And, Also, Moreover, Furthermore, Additionally, Similarly, Meanwhile, Further, Likewise,
                 In addition]
  detail: [Specifically, Essentially, Basically, In particular, That is, In short]
  example: [Recently, Take, For example, For instance]
  sequence: [Then, Later, Next, Subsequently, Eventually, After that]

one word:
  contrast: [But, Yet, Instead, Although]
  result: [So, Thus, Therefore, Consequently]
  explanation: [Because, Indeed, Since]
  continuation: [And, Moreover, Furthermore, Additionally, Similarly, Meanwhile, Further, Likewise]
  detail: [Specifically, Essentially, Basically, Actually]
  example: [Example, Examples]
  sequence: [Then, Later, Next, Subsequently, Eventually, Finally]
