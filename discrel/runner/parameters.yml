# The values that each notebook parameter may take.
#   between: both ends included. Whole ends ask for a whole number. With `several`, a list of such numbers.
#   choices: the names that it takes.
#   is_path: a file or folder of the user's, which whatever opens it checks.
#     takes_names: the value may instead be a built-in name, as is any that is not a file.
#     keywords: the values that are no path.
#   None of these: `choose_data` checks it.

profile: {}
seed: {between: [0, 4294967295]}
repeats: {between: [0, 1000]}
language: {is_path: true, takes_names: true}
labels: {choices: [default, given, text-order]}
variant: {}
shown: {between: [0, 100]}
per_relation: {between: [10, 100000]}
n_folds: {between: [2, 10]}
penalty: {between: [0.0, 1000000.0]}
max_iter: {between: [1, 100000]}
solver: {choices: [preconditioned, lbfgs]}
grid: {choices: [default, paper, coarse, tiny]}
trials: {between: [0, 100000]}
gap: {between: [0.0, 100.0]}
rounds: {between: [1, 5000]}
ngram: {between: [1, 3]}
classifier: {choices: [both, boostexter, naive-bayes]}
rates: {between: [1, 10000], several: true}
rate: {between: [1, 10000]}
top_fraction: {between: [0.001, 1.0]}
dev_share: {between: [0.05, 0.9]}
encoder: {is_path: true, keywords: [default, none]}
larger: {is_path: true, keywords: [default, none]}
encoded: {between: [0, 200000]}
most_mined: {between: [10, 100000]}
learning_rate: {between: [1.0e-7, 0.01]}
epochs: {between: [1, 100]}
natural: {is_path: true}
raw: {is_path: true}
artificial: {is_path: true}
mapping: {is_path: true, takes_names: true}
split: {}
test: {is_path: true}
test_mapping: {is_path: true, takes_names: true}
