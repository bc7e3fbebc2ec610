# The values that the inner folds try. `paper` is the grid of Braud and Denis (2014), §6.
# A search starts each fit from the last one, so the parameter with the smallest steps comes last.

paper:
  threshold: [0.3, 0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85]
  weight: [0.5, 1, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 150, 200, 250, 300, 350, 400, 450, 500,
           550, 600, 650, 700, 750, 800, 850, 900, 950, 1000, 1500, 2000]
  multiple: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 10, 20, 30, 40, 50, 60, 70, 80, 90,
             100, 150, 200, 250, 300, 350, 400, 450, 500, 550, 600]
  alpha: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
coarse:
  threshold: [0.4, 0.55, 0.7]
  weight: [1, 10, 100, 400, 2000]
  multiple: [0.1, 1, 10, 100]
  alpha: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
tiny:
  threshold: [0.4, 0.7]
  weight: [1, 10]
  multiple: [0.5, 10]
  alpha: [0.2, 0.8]
