"""Where are the ball and the other players? A tracker follows them from cycle to cycle.

| file                | method                                    | paper | lab | played by |
|---------------------|-------------------------------------------|-------|-----|-----------|
| `kalman`            | the Kalman filter: predict and update     | none  |     | all teams |
| `readings`          | a sighting as a reading, with variances   | none  |     | all teams |
| `ball`              | the ball's filter, which allows for kicks | none  |     | all teams |
| `players`           | a filter each; the likeliest free track   | none  |     | all teams |
| `hearsay`           | what a teammate reports, or has seen      | none  |     | all teams |
| `nearest_neighbour` | greedy matching; a whole plain tracker    | none  | 04  | no team   |

A playbook whose `track` is None plays the first five, compiled. To write your own, start from
`nearest_neighbour.track_nearest`: it is a `Tracker`, in plain Python.
"""
