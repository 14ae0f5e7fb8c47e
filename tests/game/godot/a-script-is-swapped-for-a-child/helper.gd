extends Node
func _physics_process(delta):
	get_parent().velocity.y += 500 * delta
