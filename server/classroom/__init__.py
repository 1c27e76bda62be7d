"""The live class: joining, the teacher's controls, the projector and the activities."""
