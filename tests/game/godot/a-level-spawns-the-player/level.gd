extends Node2D
func _ready():
	var p = preload("res://player.tscn").instantiate()
	p.u = 500.0
	add_child(p)
	p.global_position = $Start.global_position
