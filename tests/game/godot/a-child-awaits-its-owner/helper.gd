extends Node
func _ready():
	await owner.ready
	owner.u = 450.0
