# What Godot 4 does to the body, the clock and the input. shared.gd says how a model is written.

var physics_hz = _constant(_setting("physics/common/physics_ticks_per_second", 60), "physics_hz", "the default of Godot")
var gravity_2d = _constant(_setting("physics/2d/default_gravity", 980.0), "default_gravity", "the default of Godot")
var gravity_3d = _constant(_setting("physics/3d/default_gravity", 9.8), "default_gravity", "the default of Godot")
var down_2d = _setting("physics/2d/default_gravity_vector", _vector(0, 1, 0))
var down_3d = _setting("physics/3d/default_gravity_vector", _vector(0, -1, 0))
var has_moved = false
var tree = SceneTree.new()
var placement = Placement.new()
var event = InputEventKey.new()

func _start():
	upward = -1.0 if _player() is CharacterBody2D else 1.0
	has_floor = true
	for shape in _parts(_player(), "CollisionShape"):
		if not shape.disabled and (_is_missing(feet) or shape.bottom()*upward < feet*upward):
			feet = shape.bottom()
	_send("_init")
	_send("_enter_tree")
	for node in _running(): _make_ready(node)
	for node in _children_first(): _call(node, "_ready")
	_call(_player(), "_ready")
func _wake(node):
	_call(node, "_init")
	_make_ready(node)
	_call(node, "_ready")
	if _mentions(node, "is_action") and _mentions(node, "jump") and not _mentions(node, "move_and_"):
		_run(node)
func _before_tick():
	if _pressed() or _released():
		for name in ["_input", "_unhandled_key_input", "_unhandled_input"]: _update(name, event)
func _update(name, argument):
	for node in _running():
		if not node is Node or node._takes(name): _call(node, name, argument)
func _tick(): _update("_physics_process", _delta())
# A timer counts the frame on which it starts.
func _after_tick():
	_update("_process", _delta())
	_run_jobs(_now() + _dt() + 1e-9)
func _hold_direction(): pass
func _tick_rate(): return physics_hz
func _speed_limit(): return INF
func _length_unit(): return 10.0 if upward < 0 else 1.0
func _delta(): return _dt()*Engine.time_scale
func _delay_of(awaited, is_call):
	if awaited is SceneTreeTimer: return awaited.time
	if awaited is Signal or not is_call or _is_missing(awaited): return _unknown_delay()

class Vector2:
	const ZERO = _vector(0, 0, 0)
	const ONE = _vector(1, 1, 0)
	const UP = _vector(0, -1, 0)
	const DOWN = _vector(0, 1, 0)
	const LEFT = _vector(-1, 0, 0)
	const RIGHT = _vector(1, 0, 0)
	func _make(x = 0, y = 0): return x if _is_vector(x) else _vector(x, y, 0)
class Vector3:
	const ZERO = _vector(0, 0, 0)
	const ONE = _vector(1, 1, 1)
	const UP = _vector(0, 1, 0)
	const DOWN = _vector(0, -1, 0)
	const LEFT = _vector(-1, 0, 0)
	const RIGHT = _vector(1, 0, 0)
	const FORWARD = _vector(0, 0, -1)
	const BACK = _vector(0, 0, 1)
	func _make(x = 0, y = 0, z = 0): return x if _is_vector(x) else _vector(x, y, z)
func length(a): return _length(a)
func length_squared(a: Vector3): return _dot(a, a)
func normalized(a): return _unit(a)
func limit_length(a, most = 1.0): return _limit(a, most)
func dot(a: Vector3, b: Vector3): return _dot(a, b)
func cross(a: Vector3, b: Vector3): return _cross(a, b)
func project(a: Vector3, onto: Vector3): return _project(a, onto)
func slide(a: Vector3, normal: Vector3): return a - normal*_dot(a, normal)
func distance_to(a, b): return _length(b - a)
func direction_to(a, b): return _unit(b - a)
func angle_to(a, b): return _angle(a, b)
func rotated(a, axis, angle = null):
	if _is_vector(axis) and not _differs(axis.x, 0) and not _differs(axis.z, 0): return a
	return a if not _differs(axis, 0) else _missing("rotated")
func move_toward(a, b, most): return _toward(a, b, most)
func is_zero_approx(a): return _nearly(a, ZERO if _is_vector(a) else 0)
func is_equal_approx(a, b): return _nearly(a, b)
func inverse_lerp(a, b, value): return _share(a, b, value)
func remap(value, a, b, c, d): return _lerp(c, d, _share(a, b, value))
func snapped(value, step): return _floor(value/float(step) + 0.5)*step
func fmod(a: float, b: float): return a % b
func deg_to_rad(angle): return angle*PI/180
func rad_to_deg(angle): return angle*180/PI
func sin(x): return _math("sin", x)
func cos(x): return _math("cos", x)
func tan(x): return _math("tan", x)
func asin(x): return _math("asin", x)
func acos(x): return _math("acos", x)
func atan(x): return _math("atan", x)
func log(x): return _math("log", x)
func basis(any): return upright
func global_basis(any): return upright
func size(list): return _count(list)
func len(list): return _count(list)
func is_empty(list): return _count(list) == 0
func has(list, item): return item in list
func get(list, key, fallback = null): return list[key] if key in list else fallback
func keys(table): return _keys(table)
func values(table): return _values(table)
func make_read_only(list): pass
func bind(callback, a, b = null, c = null): return _bind(callback, a, b, c)
func to_lower(text): return _lower_case(text)
func str(text, more = null): return text if _is_null(more) else _missing("")
func String(text): return text
func append(list, item): _append(list, item)
func push_back(list, item): _append(list, item)
func preload(path): return _load(path)
func load(path): return _load(path)
func is_instance_valid(node): return node != null
func Callable(node, name): return _method(node, name)
func NodePath(path): return path
func StringName(name): return name
func tween_property(tween, node, path, value = null, time = null):
	if _is_player(node) and not _has(path, "scale|rotation|modulate|skew"):
		_lose_track("changes the player with a tween")
	return tween

class Input:
	const MOUSE_MODE_VISIBLE = 0
	const MOUSE_MODE_CAPTURED = 2
	static var mouse_mode = 2
	func get_mouse_mode(): return mouse_mode
	func is_action_pressed(action, exact = false): return _is_down(action)
	func is_action_just_pressed(action, exact = false): return _went_down(action)
	func is_action_just_released(action, exact = false): return _went_up(action)
	func is_key_pressed(key): return _is_down(key)
	func is_physical_key_pressed(key): return _is_down(key)
	func is_mouse_button_pressed(button): return _is_down(button)
	func is_joy_button_pressed(device, button): return _is_down(button)
	func get_joy_axis(device, axis): return 0.0
	func get_action_strength(action): return _strength(action)
	func get_action_raw_strength(action): return _strength(action)
	func get_axis(less, more): return _strength(more) - _strength(less)
	func get_vector(left, right, above, below, dead_zone = 0):
		return _limit(_vector(get_axis(left, right), get_axis(above, below), 0), 1.0)
class InputEventKey extends InputEvent:
	var echo = false
	func keycode(): return _button()
	func physical_keycode(): return _button()
class InputEvent:
	func pressed(): return _pressed()
	func is_pressed(): return _pressed()
	func is_released(): return _released()
	func is_echo(): return false
	func is_action(action): return _is_button(action)
	func is_action_pressed(action, echo = false): return _went_down(action)
	func is_action_released(action): return _went_up(action)

class Engine:
	static var time_scale = 1.0
	func is_editor_hint(): return false
	func physics_ticks_per_second(): return physics_hz
	func set_physics_ticks_per_second(rate): physics_hz = rate
class Time:
	func get_ticks_msec(): return int(_now()*1000)
class ProjectSettings:
	func get(name): return get_setting(name)
	func get_setting(name, fallback = null):
		if name == "physics/2d/default_gravity": return gravity_2d
		if name == "physics/3d/default_gravity": return gravity_3d
		if name == "physics/2d/default_gravity_vector": return down_2d
		if name == "physics/3d/default_gravity_vector": return down_3d
		if name == "physics/common/physics_ticks_per_second": return physics_hz
		return _setting(name, _missing(name))
class SceneTree:
	var paused = false
	func get_first_node_in_group(group): return _player() if _has(group, "player") else _missing_object(group)
	func create_timer(time, a = true, b = false, c = false): return SceneTreeTimer.new(time)
	func process_frame(): return SceneTreeTimer.new(_dt() + 1e-6)
class SceneTreeTimer:
	var time
	func _init(length): time = length
	func timeout(): return self
	func connect(listener, other = null): _later(time, other if _is_known(listener) else listener)

class Node:
	var runs_on_ticks = true
	var runs_on_frames = true
	var takes_input = true
	var takes_unhandled_input = true
	var is_switched_off = _saved(self, "process_mode", 0) == 4
	func _takes(callback):
		if is_switched_off: return false
		if callback == "_physics_process": return runs_on_ticks
		if callback == "_process": return runs_on_frames
		return takes_input if callback == "_input" else takes_unhandled_input
	func set_process_mode(mode): is_switched_off = mode == 4 if _is_known(mode) else _has(_label(mode), "disabled")
	func set_process_input(takes): takes_input = takes
	func set_process_unhandled_input(takes): takes_unhandled_input = takes
	func set_physics_process(runs): runs_on_ticks = runs
	func set_process(runs): runs_on_frames = runs
	func name(): return _node_name(self)
	func get_node(path): return _find(self, path)
	func get_node_or_null(path): return _find(self, path)
	func find_child(name, deep = true): return _find(self, "%" + name)
	func get_parent(): return _find(self, "..")
	func owner(): return _player() if not _is_player(self) else _missing_object("owner")
	func get_children(): return _parts(self) if _has_scene(self) else _missing("children")
	func get_child(index): return get_children()[index]
	func get_child_count(): return _count(get_children())
	func has_node(path): return _find(self, path) is Node
	func has_method(name): return not _is_null(_method(self, name))
	func find_children(pattern, type = "", deep = true): return _parts(self, type)
	func get_tree(): return tree
	func add_child(node):
		if node is Timer:
			_run(node)
			node._ready()
	func is_multiplayer_authority(): return true
	func is_node_ready(): return true
	func is_inside_tree(): return true
	func get_physics_process_delta_time(): return _delta() if _in_tick() else 1.0/physics_hz
	func get_process_delta_time(): return _delta() if not _in_tick() else _unfollowed("reads the length of a drawn frame in a tick")
	func connect(name, listener, flags = 0): self[name].connect(listener, flags)
	func disconnect(name, listener): self[name].disconnect(listener)
	func emit_signal(name, a = null, b = null, c = null): self[name].emit(a, b, c)
	func call(name, argument = null): _call(self, name, argument)
	func call_deferred(name, argument = null): _call(self, name, argument)

class Timer extends Node:
	signal timeout
	@export var wait_time = 1.0
	@export var one_shot = false
	@export var autostart = false
	@export var process_callback = 1
	var left = -1.0
	func _ready():
		if autostart: start()
	func start(time = -1):
		if time > 0: wait_time = time
		left = wait_time
	func stop(): left = -1.0
	func time_left(): return _max(left, 0.0)
	func get_time_left(): return time_left()
	func is_stopped(): return left <= 0
	func set_wait_time(time): wait_time = time
	func set_one_shot(once): one_shot = once
	func _physics_process(delta):
		if process_callback == 0: _count_down(delta)
	func _process(delta):
		if process_callback == 1: _count_down(delta)
	func _count_down(delta):
		if left >= 0:
			left -= delta
			if left < 0:
				left = -1.0 if one_shot else left + wait_time
				timeout.emit()
# With no scene, any node may be a timer. The editor names a timer's handler after the timer.
class MissingNode extends Timer:
	func _ready():
		_run(self)
		wait_time = _missing(_node_name(self) + ".wait_time")
		one_shot = true
		for handler in _methods(_player(), "timeout"):
			if _has(handler[0], _node_name(self)) or _has(_node_name(self), "timer"):
				timeout.connect(handler[2])
	func is_colliding():
		return _probe(_missing(""), 0.0) if _has(_node_name(self), "ground|floor") else _missing("")

class CollisionShape extends Node:
	@export var disabled = false
	func bottom():
		var shape = _saved(self, "shape", null)
		var half = _saved(shape, "size.y", _saved(shape, "height", 2*_saved(shape, "radius", _missing(""))))/2.0
		return _saved(self, "position.y", 0.0) - upward*half*_saved(self, "scale.y", 1.0)
class CollisionShape2D extends CollisionShape: pass
class CollisionShape3D extends CollisionShape: pass
class RayCast3D extends Node:
	var way = _saved(self, "target_position.y", 50.0 if self is RayCast2D else -1.0)
	var end = _saved(self, "position.y", 0.0) + way if _is_player(get_parent()) else _missing("")
	func is_colliding(): return way*upward < 0 and _probe(end, 0.0)
class RayCast2D extends RayCast3D: pass

# Any other body in the scene is only a node to us.
class Body extends Node:
	var velocity = ZERO
	func set_velocity(value): velocity = value
	func get_velocity(): return velocity
	func get_real_velocity(): return velocity
	func position(): return _position() if _is_player(self) else _missing("position")
	func global_position(): return position()
	func set_position(to):
		if _is_player(self): _teleport(to)
	func set_global_position(to): set_position(to)
	func transform(): return placement
	func global_transform(): return placement
	func translate(by): set_position(position() + by)
	func move_and_slide():
		if not _is_player(self): return
		place += velocity*_delta()
		has_moved = true
		_meet_floor(self)
	func move_and_collide(by, is_test = false):
		if not is_test: translate(by)
		return _unfollowed("uses what move_and_collide has hit")
	func is_on_floor(): return has_moved and risen == 0
	func is_on_floor_only(): return is_on_floor()
	func is_on_wall(): return false
	func is_on_wall_only(): return false
	func is_on_ceiling(): return false
	func up_direction(): return _vector(0, upward, 0)
	func set_up_direction(to):
		if to.y*upward <= 0.99: _lose_track("turns the direction that is up")
	func get_floor_normal(): return up_direction() if is_on_floor() else ZERO
	func get_floor_angle(): return 0.0
	func get_platform_velocity(): return ZERO
class Placement:
	func origin(): return _position()
	func set_origin(to): _teleport(to)
class CharacterBody2D extends Body:
	func get_gravity(): return down_2d*gravity_2d
class CharacterBody3D extends Body:
	func get_gravity(): return down_3d*gravity_3d
