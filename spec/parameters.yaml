# The one home of every parameter. The code reads this file.
#
#   symbol     its name in the paper or in the spec
#   meaning    what it does, and why it has its value
#   range      the least and the greatest valid value
#   step       valid values are the least plus a multiple of this; without it, any real number
#   at_most    another parameter that it may not exceed
#   value      its value in each preset that has it; "auto" is derived from the image
#   chosen_by  who chose that value or rule: the paper or this project
version: 1
parameters:

  # The paper preset: the lattice (its section 2.1)
  w:
    symbol: w
    meaning: Patch width. Auto is h if that is given, else the size with the largest entropy spread.
    range: [2, 64]
    step: 1
    value: {paper: auto}
    chosen_by: paper
  h:
    symbol: h
    meaning: Patch height. Auto is w.
    range: [2, 64]
    step: 1
    value: {paper: auto}
    chosen_by: paper
  gap_x:
    symbol: gap_x
    meaning: Distance between nodes along a row, less than w. Auto is w / 2, rounded down.
    range: [1, 63]
    step: 1
    value: {paper: auto}
    chosen_by: paper
  gap_y:
    symbol: gap_y
    meaning: Distance between nodes down a column, less than h. Auto is h / 2, rounded down.
    range: [1, 63]
    step: 1
    value: {paper: auto}
    chosen_by: paper

  # The paper preset: the patch size (its section 5)
  size_min:
    symbol: s_min
    meaning: The smallest patch size whose entropy spread is measured. Halving it makes four times the nodes.
    range: [2, 64]
    step: 2
    at_most: size_max
    value: {paper: 12}
    chosen_by: project
  size_max:
    symbol: s_max
    meaning: The largest such size. Larger patches seldom fit their surroundings in a small picture.
    range: [2, 64]
    step: 2
    value: {paper: 32}
    chosen_by: project
  size_step:
    symbol: s_step
    meaning: The step between those sizes. It is even, so that half a patch is a whole gap.
    range: [2, 62]
    step: 2
    value: {paper: 4}
    chosen_by: project
  entropy_bins:
    symbol: B
    meaning: Histogram bins for each channel of a patch. One for each 8-bit level needs no further choice.
    range: [2, 256]
    step: 1
    value: {paper: 256}
    chosen_by: project

  # The paper preset: priority and pruning (its section 2.2)
  SSD_0:
    symbol: SSD₀
    meaning: >-
      The scale of the three thresholds below. Auto is SSD_0_percent of the mean SSD of a patch that is
      misplaced by one gap, so it follows the picture's contrast.
    range: [0, 1000000000000]
    step: 1
    value: {paper: auto}
    chosen_by: project
  SSD_0_percent:
    symbol: ρ
    meaning: See SSD_0. A compromise between PSNR and detail (docs/experiments.md).
    range: [0, 1000]
    step: 1
    value: {paper: 25}
    chosen_by: project
  b_conf:
    symbol: b_conf
    meaning: Labels with a relative belief of at least this count against a node's priority. Auto is −SSD₀.
    range: [-2000000000000, 0]
    step: 1
    value: {paper: auto}
    chosen_by: project
  b_prune:
    symbol: b_prune
    meaning: Labels with a relative belief below this are pruned. Auto is −2 SSD₀.
    range: [-2000000000000, 0]
    step: 1
    value: {paper: auto}
    chosen_by: project
  SSD_similar:
    symbol: SSD_similar
    meaning: A label whose SSD to a kept one is below this is pruned. Auto is SSD₀ / 2, rounded down.
    range: [0, 1000000000000]
    step: 1
    value: {paper: auto}
    chosen_by: project
  L_min:
    symbol: L_min
    meaning: The fewest labels that pruning leaves a node, so that later messages can still change its choice.
    range: [1, 1000]
    step: 1
    at_most: L_max
    value: {paper: 3}
    chosen_by: project
  L_max:
    symbol: L_max
    meaning: The most labels that pruning leaves a node. Each costs one SSD surface for each message.
    range: [1, 1000]
    step: 1
    value: {paper: 12}
    chosen_by: project
  iterations:
    symbol: iterations
    meaning: The most pairs of forward and backward passes. On loops, messages need not ever settle.
    range: [1, 1000]
    step: 1
    value: {paper: 5}
    chosen_by: project
  max_work:
    symbol: W_max
    meaning: >-
      Jobs with more than this many million nodes × pixels are refused, as time grows with that product. A job
      counts as at least 500 nodes, as memory grows with the pixels alone. It never changes a result.
    range: [1, 1000000000]
    step: 1
    value: {paper: 1000}
    chosen_by: project

  # The photo preset: regions and levels. docs/photo.md explains each step.
  region_length:
    symbol: region_length
    meaning: A part of the hole that is longer than this many radii is cut in two.
    range: [4, 1000]
    step: 1
    value: {photo: 32}
    chosen_by: project
  least_radius:
    symbol: least_radius
    meaning: Thinner holes count as having this radius in pixels, so that they still find labels.
    range: [4, 1000]
    step: 1
    value: {photo: 16}
    chosen_by: project
  margin:
    symbol: margin
    meaning: Patches come from up to this many radii around a region, or further if source is scarce.
    range: [0.1, 100]
    value: {photo: 1.4}
    chosen_by: project
  finest_radius:
    symbol: finest_radius
    meaning: >-
      The search ends at the finest level at which the radius is at most this many pixels. Its patches are
      then copied at full size. Doubling it takes up to four times as long.
    range: [4, 10000]
    step: 1
    value: {photo: 64}
    chosen_by: project
  coarsest_radius:
    symbol: coarsest_radius
    meaning: The search starts where the radius is at most this many pixels, about two patches.
    range: [2, 10000]
    step: 1
    value: {photo: 18}
    chosen_by: project
  gap:
    symbol: gap
    meaning: The distance between nodes at every level. A patch is twice that a side.
    range: [2, 16]
    step: 1
    value: {photo: 3}
    chosen_by: project

  # The photo preset: potentials
  texture_weight:
    symbol: texture_weight
    meaning: The weight of the steps in grey between neighbouring pixels, against that of colour.
    range: [0, 100]
    value: {photo: 4.2}
    chosen_by: project
  known_weight:
    symbol: known_weight
    meaning: How much more a mismatch with known pixels costs than one between two patches.
    range: [0.1, 1000]
    value: {photo: 7}
    chosen_by: project
  masking:
    symbol: masking
    meaning: How far a mismatch is taken relative to the contrast of its patch, from none to almost all.
    range: [0, 0.95]
    value: {photo: 0.7}
    chosen_by: project
  distance_cost:
    symbol: distance_cost
    meaning: The cost per pixel of a label that lies one radius away, in units of the rim's contrast.
    range: [0, 100]
    value: {photo: 0.3}
    chosen_by: project
  rim_weight:
    symbol: rim_weight
    meaning: >-
      The cost of a patch that is unlike the nearby rim, for each standard deviation, in the same units.
    range: [0, 100]
    value: {photo: 0.5}
    chosen_by: project
  similarity_weight:
    symbol: similarity_weight
    meaning: >-
      The reward for a shift that maps the ring around the hole onto a copy of itself, in the same units. It
      acts only where many straight edges meet the hole.
    range: [0, 100]
    value: {photo: 1}
    chosen_by: project
  sketch_weight:
    symbol: sketch_weight
    meaning: >-
      The weight of an edge that is continued through the hole, where a known pixel has 1. With more, a wrong
      guess would force a line.
    range: [0, 1]
    value: {photo: 0.3}
    chosen_by: project

  # The photo preset: views
  views:
    symbol: views
    meaning: The most warped copies of the picture that a region may use.
    range: [0, 16]
    step: 1
    value: {photo: 3}
    chosen_by: project
  view_margin:
    symbol: view_margin
    meaning: Views come from up to this many radii around a region, or fewer if it is very large.
    range: [1, 100]
    value: {photo: 5}
    chosen_by: project
  view_fit:
    symbol: view_fit
    meaning: The similarity, from 0 to 1, above which a view is preferred to an ordinary patch.
    range: [0, 1]
    value: {photo: 0.5}
    chosen_by: project

  # The photo preset: the search
  coarse_work:
    symbol: coarse_work
    meaning: The first pass takes as many labels as make this many nodes × labels for each pixel of the hole.
    range: [1, 100000]
    step: 1
    value: {photo: 8}
    chosen_by: project
  kept:
    symbol: kept
    meaning: The labels that a node keeps when the first pass commits it.
    range: [1, 5]
    step: 1
    value: {photo: 3}
    chosen_by: project
  rounds:
    symbol: rounds
    meaning: Rounds of proposals and BP at each level. A search that reaches full size spends one of them there.
    range: [1, 100]
    step: 1
    value: {photo: 4}
    chosen_by: project
  sweeps:
    symbol: sweeps
    meaning: How often in a round one half of the nodes sends its messages to the other.
    range: [0, 100]
    step: 1
    value: {photo: 6}
    chosen_by: project
  seed:
    symbol: seed
    meaning: 0 gives the best guess. Any other seed adds random costs, and so gives another attempt.
    range: [0, 4294967295]
    step: 1
    value: {photo: 0}
    chosen_by: project

  # The photo preset: blending
  sharpness:
    symbol: sharpness
    meaning: A patch's weight is this power of a sine window. A higher one blurs less and shows seams more.
    range: [0, 8]
    value: {photo: 4}
    chosen_by: project
  poisson_iterations:
    symbol: poisson_iterations
    meaning: Iterations that remove the seams between patches. With none, colours are only blended.
    range: [0, 100]
    step: 1
    value: {photo: 4}
    chosen_by: project
  fade:
    symbol: fade
    meaning: The correction to the blended colours fades over the hole's radius divided by this.
    range: [0, 100]
    value: {photo: 2}
    chosen_by: project

# Parameters that no longer exist. A file or a call that gives one still works, with a note.
retired: [bold_contrast, coarsest_area, distance_limit, full_size_rounds, grain_reach, grain_weight,
  least_labels, noise, outside_cost, proposals, wave]
