extends Node
func _physics_process(delta):
	if get_parent().velocity.y < 0: get_parent().velocity.y = 0
