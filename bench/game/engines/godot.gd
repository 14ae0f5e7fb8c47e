# What Godot 4 does to the body, the clock and the input. shared.gd says how a model is written.

# A call that the model lacks makes unknown all that it could write, unless it is in one of these
# lists. A word that ends in * stands for every name that starts so.
const _INERT_CALLS = """get_* is_* has_* can_* find* to_* print* push_error push_warning assert str* tr
	rand* seed play* stop pause show hide queue_redraw draw_* look_at* rotate* flip* create_tween bind_node
	set_rotation* set_scale set_visible set_modulate set_text set_name set_z_index set_as_top_level
	set_collision_* set_floor_* set_multiplayer_authority set_mouse_mode set_custom_mouse_cursor
	add_collision_exception_with remove_collision_exception_with add_exception* add_excluded_object
	apply_floor_snap reset_physics_interpolation start_joy_vibration stop_joy_vibration
	force_raycast_update force_shapecast_update force_update_transform orthonormalize remove_child
	lerp_angle angle_difference wrap* ease atan2 deg_* linear_to_db db_to_linear typeof weakref type_string
	Color* Rect2* Basis Quaternion Transform2D Transform3D AABB Plane Packed* Array Dictionary
	pick_random front back slice count hash create test_move register_singleton space_get_* set_use_accumulated_input
	add_action action_add_event"""
# Their answer is the state of the game, which is assumed to be the quiet one.
const _QUESTIONS_OF_STATE = """is_colliding has_overlapping_* get_overlapping_* overlaps_* get_collider
	get_slide_collision_count get_last_slide_collision is_in_group has_method has_signal has_meta is_visible*
	has_feature is_debug_build is_touchscreen_available get_connected_joypads has_multiplayer_peer
	get_cell* local_to_map to_local get_custom_data intersect_* file_exists is_connected is_input_handled is_queued_for_deletion"""
# They give an object that is taken to be there.
const _FINDERS = "get_viewport get_camera_* get_world_* get_window get_node* get_parent find_child instantiate new"
const _SUBSCRIBERS = "connect"
const _INERT_PROPERTIES = """rotation* global_rotation* quaternion basis global_basis skew modulate self_modulate
	z_index name material collision_layer collision_mask floor_* platform_* slide_on_ceiling max_slides
	safe_margin wall_min_slide_angle top_level y_sort_enabled physics_interpolation_mode max_fps
	use_accumulated_input"""
const _ARITHMETIC = """abs* sign* floor* ceil* round* min* max* clamp* lerp lerpf pow sqrt exp log sin cos tan
	float int str range length length_squared normalized dot distance_to print Vector2 Vector3 fmod"""
# Another script can change the jump only by way of these, or of the player's own members.
const _HANDLES = """velocity time_scale physics_ticks_per_second paused process_mode up_direction set_setting
	area_set_param set set_deferred call call_deferred call_group set_physics_process tween_property"""
const _SELF_RUNNING = "Timer AnimationPlayer AnimationTree AnimatedSprite2D AnimatedSprite3D"
const _CALLBACKS = ""

var physics_hz = _constant(_setting("physics/common/physics_ticks_per_second", 60), "physics_hz", "the default of Godot")
var gravity_2d = _constant(_setting("physics/2d/default_gravity", 980.0), "default_gravity", "the default of Godot")
var gravity_3d = _constant(_setting("physics/3d/default_gravity", 9.8), "default_gravity", "the default of Godot")
var down_2d = _setting("physics/2d/default_gravity_vector", _vector(0, 1, 0))
var down_3d = _setting("physics/3d/default_gravity_vector", _vector(0, -1, 0))
var has_moved = false
var parent_scale = 1.0
var tree = SceneTree.new()
var placement = _Placement.new()
var event = InputEventKey.new()

func _lay_floor():
	upward = -1.0 if _player() is CharacterBody2D else 1.0
	has_floor = true
func _start():
	var player = _player()
	_lay_floor()
	parent_scale = _plain(_world_scale(player)/_saved(player, "scale.y", 1.0))
	for shape in _parts(player, "_CollisionShape"):
		if not shape.disabled and (_is_missing(feet) or shape.bottom()*upward < feet*upward):
			feet = shape.bottom()
	player.set_up_direction(_saved(player, "up_direction", player.up_direction()))
	for node in gathered: node._join_tree()
	for node in _children_first(): node._begin()
	_run_jobs("deferred", 1.0, true)
func _world_scale(node):
	var product = 1.0
	for scale in _saved_above(node, "scale.y", 1.0): product *= scale
	return _plain(product)
# A spawner wakes before the start, and may put the player somewhere.
func _wake(node):
	_lay_floor()
	if node is Node and not _is_outside_tree(node): node._enter(null)
func _stand_in_for(base): return null if _has(base, "Resource|RefCounted|Object") else "Node"
func _key_of_jump(): return "jump"

func _before_tick():
	if _pressed() or _released():
		for name in ["_input", "_shortcut_input", "_unhandled_key_input", "_unhandled_input"]: _update(name, event)
func _update(name, argument, notice = null):
	for node in _running():
		if _is_null(_method(node, name)) or not node._takes(name): continue
		_call(node, name, argument)
		if notice: _call(node, "_notification", notice)
func _tick():
	tree.physics_frame.emit()
	_run_jobs("tick", 1.0, true)
	_update("_physics_process", _delta(), Node.NOTIFICATION_PHYSICS_PROCESS)
	_run_jobs("deferred", 1.0, true)
# A timer counts the frame on which it starts.
func _after_tick():
	tree.process_frame.emit()
	_run_jobs("process", 1.0, true)
	_update("_process", _delta(), Node.NOTIFICATION_PROCESS)
	_run_jobs("frame", _delta(), true)
	_run_strays()
	_run_jobs("deferred", 1.0, true)
func _is_playable(): return _player()._takes("_physics_process") or _player()._takes("_process")
func _hold_direction(): pass
func _tick_rate(): return physics_hz
func _speed_limit(): return INF
func _length_unit(): return 10.0 if upward < 0 else 1.0
func _delta(): return _dt()*time_scale
func _delay_of(awaited, is_call):
	if awaited is SceneTreeTimer: return awaited.time
	if _clock_of(awaited) != "frame": return 1.0
	if awaited is Signal or not is_call or _is_missing(awaited): return _unknown_delay()
func _clock_of(awaited):
	if not awaited is Signal: return "frame"
	if awaited == tree.physics_frame: return "tick"
	return "process" if awaited == tree.process_frame else "frame"
func _due_time(delay, clock): return _max(delay, 1e-9)
func _defer(callback, a = null, b = null, c = null): _later(1.0, _bind(callback, a, b, c), "deferred", "deferred")
func _sees_floor(mask): return mask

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
class Vector2i extends Vector2:
	func _make(x = 0, y = 0): return _trunc(x if _is_vector(x) else _vector(x, y, 0))
class Vector3i extends Vector3:
	func _make(x = 0, y = 0, z = 0): return _trunc(x if _is_vector(x) else _vector(x, y, z))

func abs(x): return _abs(x)
func absf(x: float): return _abs(x)
func absi(x: int): return _abs(x)
func sign(x): return _sign(x)
func signf(x: float): return _sign(x)
func signi(x: int): return _sign(x)
func floor(x): return _floor(x)
func floorf(x: float): return _floor(x)
func floori(x): return int(_floor(x))
func ceil(x): return _ceil(x)
func ceilf(x: float): return _ceil(x)
func ceili(x): return int(_ceil(x))
func round(x): return _round(x)
func roundf(x: float): return _round(x)
func roundi(x): return int(_round(x))
func min(a, b, c = null): return _min(a, b) if _is_null(c) else _min(a, _min(b, c))
func minf(a: float, b: float): return _min(a, b)
func mini(a: int, b: int): return _min(a, b)
func max(a, b, c = null): return _max(a, b) if _is_null(c) else _max(a, _max(b, c))
func maxf(a: float, b: float): return _max(a, b)
func maxi(a: int, b: int): return _max(a, b)
func clamp(x, low, high): return _clamp(x, low, high)
func clampf(x: float, low: float, high: float): return _clamp(x, low, high)
func clampi(x: int, low: int, high: int): return _clamp(x, low, high)
func lerp(a, b, share): return _lerp(a, b, share)
func lerpf(a, b, share): return _lerp(a, b, share)
func pow(x: float, power: float): return _pow(x, power)
func sqrt(x): return _sqrt(x)
func exp(x): return _exp(x)
func smoothstep(from, to, x):
	var share = _clamp(_share(from, to, x), 0.0, 1.0)
	return share*share*(3 - 2*share)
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
	return a if not _differs(axis, 0) else _unfollowed("turns a vector")
func move_toward(a, b, most): return _toward(a, b, most)
func is_zero_approx(a): return _nearly(a, ZERO if _is_vector(a) else 0)
func is_equal_approx(a, b): return _nearly(a, b)
func inverse_lerp(a, b, value): return _share(a, b, value)
func remap(value, a, b, c, d): return _lerp(c, d, _share(a, b, value))
func snapped(value, step): return _floor(value/float(step) + 0.5)*step
func snappedf(value, step): return snapped(value, step)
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
func duplicate(original, deep = false): return _copy(original)
func call_deferred(callback, a = null, b = null, c = null): _defer(callback, a, b, c)
func bind(callback, a, b = null, c = null): return _bind(callback, a, b, c)
func to_lower(text): return _lower_case(text)
func str(text, more = null): return text if _is_null(more) else _unfollowed("makes a text that is not followed")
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
	var changing = _unfollowed("changes a value over time")
	if node is Node or _is_player(node): _perhaps(func(): _spoil_member(node, path, changing), changing)
	elif not _is_missing(node): _spoil_member(node, path, changing)
	return tween

class InputMap:
	func has_action(action):
		return _has(action, "ui_") or not _has_scene(_player()) or not _is_null(_setting("input/" + action, null))
class Input:
	const MOUSE_MODE_VISIBLE = 0
	const MOUSE_MODE_CAPTURED = 2
	static var mouse_mode = 2
	func _spoil(reason): _lose_track(reason)
	func get_mouse_mode(): return mouse_mode
	func set_mouse_mode(mode): pass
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
	func keycode(): return _key()
	func physical_keycode(): return _key()
class InputEvent:
	func pressed(): return _pressed()
	func is_pressed(): return _pressed()
	func is_released(): return _released()
	func is_echo(): return false
	func is_action(action): return _is_button(action)
	func is_action_pressed(action, echo = false, exact = false): return _went_down(action)
	func is_action_released(action): return _went_up(action)

class Engine:
	func _spoil(reason): _lose_track(reason)
	func time_scale(): return time_scale
	func get_time_scale(): return time_scale
	func set_time_scale(scale): _set_time_scale(scale)
	func get_physics_ticks_per_second(): return physics_hz
	func is_editor_hint(): return false
	func physics_ticks_per_second(): return physics_hz
	func set_physics_ticks_per_second(rate): physics_hz = rate
class PhysicsServer2D:
	func _spoil(reason): _lose_track(reason)
class PhysicsServer3D extends PhysicsServer2D: pass
class Time:
	func get_ticks_msec(): return int(_now()*1000)
class ProjectSettings:
	func _spoil(reason): _lose_track(reason)
	func get(name): return get_setting(name)
	func set_setting(name, value):
		if _has(name, "physics/"): _lose_track("changes a setting of the physics")
	func get_setting(name, fallback = null):
		var is_whole = _is_known(_setting(name, null)) and _is_integer(_setting(name, null))
		if name == "physics/2d/default_gravity": return int(gravity_2d) if is_whole else gravity_2d
		if name == "physics/3d/default_gravity": return int(gravity_3d) if is_whole else gravity_3d
		if name == "physics/2d/default_gravity_vector": return down_2d
		if name == "physics/3d/default_gravity_vector": return down_3d
		if name == "physics/common/physics_ticks_per_second": return physics_hz
		return _setting(name, _missing(name))
class SceneTree:
	signal physics_frame
	signal process_frame
	var paused = false
	func set_pause(is_on): paused = is_on
	func current_scene():
		var nodes = _children_first()
		var top = nodes[_count(nodes) - 1]
		return top if _is_missing(top.get_parent()) else _missing_object("current_scene")
	func get_nodes_in_group(group):
		var nodes = []
		for node in _running():
			if node.is_in_group(group): _append(nodes, node)
		return nodes if nodes else _missing(group)
	func get_first_node_in_group(group):
		var nodes = get_nodes_in_group(group)
		return _missing_object(group) if _is_missing(nodes) else nodes[0]
	func call_group(group, name, a = null, b = null):
		for node in _running():
			if node.is_in_group(group): _call(node, name, a, b)
	func set_group(group, name, value):
		for node in _running():
			if node.is_in_group(group): node.set(name, value)
	func create_timer(time, always = true, on_ticks = false, is_unscaled = false):
		if on_ticks: return SceneTreeTimer.new(_unfollowed("counts physics ticks"))
		return SceneTreeTimer.new(time*time_scale if is_unscaled else time)
class SceneTreeTimer:
	var time
	func _init(length): time = length
	func timeout(): return self
	func time_left(): return _unfollowed("reads how long a timer of the scene tree has left")
	func get_time_left(): return time_left()
	func connect(listener, other = null): _later(time, other if _is_known(listener) else listener, "frame")
class PackedScene:
	func instantiate():
		var root = _instantiate(self)
		return _missing_object("") if _is_null(root) else root

class Node:
	signal ready
	signal tree_entered
	const NOTIFICATION_ENTER_TREE = 10
	const NOTIFICATION_READY = 13
	const NOTIFICATION_PHYSICS_PROCESS = 16
	const NOTIFICATION_PROCESS = 17
	const PROCESS_MODE_INHERIT = 0
	const PROCESS_MODE_PAUSABLE = 1
	const PROCESS_MODE_WHEN_PAUSED = 2
	const PROCESS_MODE_ALWAYS = 3
	const PROCESS_MODE_DISABLED = 4
	var scale = _saved(self, "scale", _vector(1, 1, 1))
	var visible = _saved(self, "visible", true)
	var runs_on_ticks = true
	var runs_on_frames = true
	var takes_input = true
	var takes_unhandled_input = true
	var mode = _inherited_mode()
	var is_ready = false
	var adopter = null
	func _inherited_mode():
		for own in _saved_above(self, "process_mode", 0):
			if own != PROCESS_MODE_INHERIT: return _plain(own)
		return PROCESS_MODE_PAUSABLE
	func _begin():
		if is_ready: return
		is_ready = true
		_make_ready(self)
		_call(self, "_ready")
		_call(self, "_notification", NOTIFICATION_READY)
		ready.emit()
	func _join_tree():
		_call(self, "_enter_tree")
		_call(self, "_notification", NOTIFICATION_ENTER_TREE)
		tree_entered.emit()
	func _enter(parent):
		var has_callbacks = false
		for name in ["_process", "_physics_process", "_input", "_unhandled_input", "_unhandled_key_input"]:
			if not _is_null(_method(self, name)): has_callbacks = true
		if has_callbacks: _run(self, parent)
		_join_tree()
		_begin()
	func _takes(callback):
		if mode == PROCESS_MODE_DISABLED or mode == PROCESS_MODE_WHEN_PAUSED: return false
		if callback == "_physics_process": return runs_on_ticks
		if callback == "_process": return runs_on_frames
		return takes_input if callback == "_input" else takes_unhandled_input
	func process_mode(): return mode
	func set_process_mode(next):
		for node in _running(self): node._set_mode(next)
	func _set_mode(next): mode = next
	func set_process_priority(order): _lose_track("changes the order of callbacks")
	func set_process_physics_priority(order): set_process_priority(order)
	func queue_free():
		if _is_player(self): _lose_track("removes the player")
		set_process_mode(PROCESS_MODE_DISABLED)
	func free(): queue_free()
	func set_process_input(takes): takes_input = takes
	func set_process_unhandled_input(takes): takes_unhandled_input = takes
	func set_physics_process(runs): runs_on_ticks = runs
	func set_process(runs): runs_on_frames = runs
	func is_physics_processing(): return runs_on_ticks
	func show(): visible = true
	func hide(): visible = false
	func name(): return _node_name(self)
	func get_node(path): return _find(self, path)
	func get_node_or_null(path): return _find(self, path)
	func find_child(name, deep = true, is_owned = true): return _find(self, "%" + name)
	func get_parent(): return _find(self, "..") if _is_null(adopter) else adopter
	func owner(): return _missing_object("owner") if _is_player(self) or _is_outsider(self) else _player()
	func get_owner(): return owner()
	func get_children(): return _parts(self) if _has_scene(self) else _missing("children")
	func get_child(index): return get_children()[index]
	func get_child_count(): return _count(get_children())
	func has_node(path): return _find(self, path) is Node
	func has_method(name): return not _is_null(_method(self, name))
	func find_children(pattern, type = "", deep = true, is_owned = true): return _parts(self, type)
	func get_tree(): return tree
	func add_child(node, is_readable = false):
		if node is Node: node._adopt(self)
	func _adopt(parent):
		if is_ready or _is_player(self): return
		adopter = parent
		_enter(parent)
	func is_in_group(group): return _member(self, "group " + group, false)
	func add_to_group(group, is_saved = false): _keep("group " + group, false, true)
	func remove_from_group(group): _keep("group " + group, false, false)
	func get_meta(name, fallback = null): return _member(self, "metadata/" + name, fallback)
	func set_meta(name, value): _keep("metadata/" + name, _missing(name), value)
	func _keep(name, start, value):
		_member(self, name, start)
		self[name] = value
	func is_multiplayer_authority(): return true
	func is_node_ready(): return true
	func is_inside_tree(): return true
	func get_physics_process_delta_time(): return _delta() if _in_tick() else 1.0/physics_hz
	func get_process_delta_time(): return _delta() if not _in_tick() else _unfollowed("reads the length of a drawn frame in a tick")
	func connect(name, listener, flags = 0): self[name].connect(listener, flags)
	func disconnect(name, listener): self[name].disconnect(listener)
	func emit_signal(name, a = null, b = null, c = null): self[name].emit(a, b, c)
	func get(name): return self[name]
	func set(name, value): self[name] = value
	func set_deferred(name, value): _defer(func(): set(name, value))
	func call(name, a = null, b = null, c = null):
		if not _is_known(name): _lose_track("calls a method whose name is not known")
		if not _is_null(_method(self, name)): return _call(self, name, a, b, c)
		var unmodelled = self[name]
		return unmodelled(a, b, c)
	func call_deferred(name, a = null, b = null, c = null):
		if name == "add_child" and _is_missing(a): return
		_defer(func(): call(name, a, b, c))
	# How far it is above the player's origin, in the world.
	func _height():
		if _is_player(self): return 0.0
		if _is_outsider(self) or not get_parent() is Node: return _missing("")
		return get_parent()._height() + _saved(self, "position.y", 0.0)*_world_scale(get_parent())

# How long a clip lasts is not followed, so it may end on any frame.
class _Animator extends Node:
	signal animation_finished
	var clip = _saved(self, "autoplay", "")
	func play(name = "", a = null, b = null, c = null):
		if name != "": clip = name
	func play_backwards(name = ""): play(name)
	func _may_be_playing(): return clip != "" and _unfollowed("depends on how long an animation lasts", self)
	func is_playing(): return _may_be_playing()
class AnimatedSprite2D extends _Animator:
	signal animation_looped
	signal frame_changed
	func _ready():
		if clip == "": clip = _saved(self, "animation", "default")
	func animation(): return clip
	func get_animation(): return clip
	func set_animation(name): clip = name
	func frame(): return _unfollowed("depends on the frame of an animation")
	func _process(delta):
		if _may_be_playing():
			animation_finished.emit()
			animation_looped.emit()
			frame_changed.emit()
class AnimatedSprite3D extends AnimatedSprite2D: pass
class AnimationPlayer extends _Animator:
	var cues = []
	func _ready(): cues = _cues(self)
	func current_animation(): return clip if _may_be_playing() else ""
	func get_current_animation(): return current_animation()
	func set_current_animation(name): clip = name
	func assigned_animation(): return clip
	func queue(name): clip = clip if _may_be_playing() else name
	func stop(keeps_state = false): clip = ""
	func _process(delta):
		for cue in cues: _follow_cue(cue, clip == cue[0] and cue[3])
		if _may_be_playing(): animation_finished.emit(clip)
# Which clips a tree plays is not followed. Those that a jump is likely to have are refused, and
# the rest are assumed not to play.
class AnimationTree extends Node:
	var cues = []
	func _ready(): cues = _cues(_saved(self, "anim_player", self))
	func _process(delta):
		for cue in cues:
			if cue[0] != "RESET": _follow_cue(cue, cue[3] if _has(cue[0], _CLIPS_OF_A_JUMP) else cue[4])

class Timer extends Node:
	signal timeout
	@export var wait_time = 1.0
	@export var one_shot = false
	@export var autostart = false
	@export var process_callback = 1
	@export var paused = false
	var left = -1.0
	func _spoil(reason): left = _unfollowed(reason)
	func set_paused(is_on): paused = is_on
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
		if left >= 0 and not paused:
			left -= delta
			if left < 0:
				left = -1.0 if one_shot else left + wait_time
				timeout.emit()
# With no scene, any node may be a timer. The editor names a timer's handler after the timer.
class _MissingNode extends Timer:
	func _spoil(reason): pass
	func _ready():
		wait_time = _missing(_node_name(self) + ".wait_time")
		one_shot = true
		for handler in _methods(_player(), "timeout"):
			if _has(handler[0], _node_name(self)) or _has(_node_name(self), "timer"):
				timeout.connect(handler[2])
	func is_colliding():
		return _probe(_missing(""), 0.0) if _has(_node_name(self), "ground|floor") else _missing("")

class _CollisionShape extends Node:
	@export var disabled = false
	func bottom():
		var shape = _saved(self, "shape", null)
		var half = _saved(shape, "size.y", _saved(shape, "height", 2*_saved(shape, "radius", _missing(""))))/2.0
		return _height() - upward*half*_world_scale(self)
class CollisionShape2D extends _CollisionShape: pass
class CollisionShape3D extends _CollisionShape: pass
# The floor is what the body collides with.
class RayCast3D extends Node:
	@export var enabled = true
	@export var collide_with_bodies = true
	@export var collision_mask = 1
	@export var target_position = _vector(0, 50, 0) if self is RayCast2D else _vector(0, -1, 0)
	func is_colliding():
		if _is_outsider(self): return _missing("")
		if _saved(self, "rotation", 0.0) != 0: return _unfollowed("is a ray that is turned")
		var way = target_position.y*_world_scale(self)
		var shares_layer = (collision_mask & _saved(_player(), "collision_mask", 1)) != 0
		if not enabled or not collide_with_bodies or not shares_layer: return false
		return way*upward < 0 and _probe(_height() + way, 0.0, true)
class RayCast2D extends RayCast3D: pass

# Any other body in the scene is only a node to us.
class _Body extends Node:
	var velocity = ZERO
	func set_velocity(value): velocity = value
	func get_velocity(): return velocity
	func get_real_velocity(): return velocity
	func _spoil(reason):
		if _is_player(self): _lose_track(reason)
	func global_position(): return _position() if _is_player(self) else _missing("position")
	func position(): return global_position()/parent_scale
	func get_global_position(): return global_position()
	func get_position(): return position()
	func set_global_position(to):
		if _is_player(self): _teleport(to)
	func set_position(to): set_global_position(to*parent_scale)
	func transform(): return placement if _is_player(self) else _missing("transform")
	func global_transform(): return transform()
	func set_transform(to): _spoil("sets the player's whole transform")
	func set_global_transform(to): set_transform(to)
	func translate(by): set_position(position() + by)
	func move_and_slide():
		if not _is_player(self): return
		place += velocity*_delta()
		has_moved = true
		_meet_floor(self)
	func move_and_collide(by, is_test = false):
		if not is_test: set_global_position(global_position() + by)
		return _unfollowed("uses what move_and_collide has hit")
	func is_on_floor():
		if not _is_player(self): return _missing_object("")
		return has_moved and risen == 0 and _saved(self, "motion_mode", 0) == 0
	func is_on_floor_only(): return is_on_floor()
	func is_on_wall(): return false
	func is_on_wall_only(): return false
	func is_on_ceiling(): return false
	func up_direction(): return _vector(0, upward, 0)
	func set_up_direction(to):
		if _is_player(self) and to.y*upward <= 0.99: _lose_track("turns the direction that is up")
	func get_floor_normal(): return up_direction() if is_on_floor() else ZERO
	func get_wall_normal(): return ZERO
	func get_floor_angle(): return 0.0
	func get_platform_velocity(): return ZERO
class _Placement:
	func _spoil(reason): _lose_track(reason)
	func origin(): return _position()
	func set_origin(to): _teleport(to)
class CharacterBody2D extends _Body:
	func get_gravity(): return down_2d*gravity_2d
class CharacterBody3D extends _Body:
	func get_gravity(): return down_3d*gravity_3d
