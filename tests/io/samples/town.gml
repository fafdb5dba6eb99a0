Creator "Counterpart"
graph [
  directed 0
  node [ id 0 label "007" graphics [ x 1 y 1 ] ]
  node [ id 1 label "K&#246;ln" size 4 graphics [ x 5 y 0 ] ]
  node [ id 2 label "NA" graphics [ x 5 y 5 ] ]
  node [ id 3 label "A &amp; B" graphics [ x 9 y 5 ] ]
  edge [ source 0 target 1 weight 1.5 ]
  edge [ source 1 target 2 weight 1.2E3 ]
  edge [ source 2 target 0 weight 0.25 ]
  edge [ source 2 target 3 weight 3 ]
]
