"""What one player believes, built from that player's percepts alone. We attack toward +x.

question                          where to look
--------------------------------  -----------------------------------------------
What does a slot get to see?      scene, with its records in beliefs and memory
How is that kept up to date?      world, which calls the stages in perceive
Where am I?                       localisation
Where are the ball and the rest?  tracking, which has the Kalman filter
Who gets to the ball first?       intercept_table
Whose ball is it?                 possession
What do teammates say?            messages, tips
Where is the offside line?        offside
"""
