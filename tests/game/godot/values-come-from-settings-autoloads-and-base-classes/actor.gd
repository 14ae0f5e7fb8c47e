class_name Actor extends CharacterBody2D
func pull():
	return get_gravity().y
