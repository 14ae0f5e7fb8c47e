# What the models of both engines share. A model is written in GDScript, which the evaluator reads
# like any script. Scripts cannot see its variables, or names that start with an underscore, among
# which are those of natives.c. A function here also serves as a method of its first argument, and
# a method with no arguments as a property.

const PI = 3.141592653589793
const TAU = 2*PI
const INF = 1e30
const ZERO = _vector(0, 0, 0)
const _CLIPS_OF_A_JUMP = "jump|leap|hop|takeoff|air|fall|idle|run|walk"

# The body, from where it rested. `risen` is the highest that it has been.
var place = ZERO
var risen = 0.0
var start_height = 0.0
var upward = 1.0
var time_scale = 1.0
var has_floor = false
var ticks_miss_presses = false
var feet = _missing("feet")
var gathered = []  # the scripts that start with the player

# Only the first jump counts, so the floor holds the body only until it has left it.
func _meet_floor(body):
	if has_floor:
		if place.y*upward <= 0 and _is_resting(): risen = 0.0
		if place.y*upward <= 0 and risen == 0:
			place = ZERO
			if body: body.velocity.y = 0
	risen = _max(risen, place.y*upward)
func _position():
	var height = _above_floor(place.y, upward) if has_floor else place.y
	return _vector(place.x, height + start_height, place.z)
func _teleport(to: Vector3):
	if _is_time_zero() and has_floor and _is_missing(to.y):
		return _assume("there is flat ground wherever the script puts the player at the start")
	var rises = _differs(to.y - start_height, place.y)
	place = _vector(to.x, to.y - start_height, to.z)
	if rises: _meet_floor(null)
func _end_rest():
	start_height = _plain(start_height + place.y)
	place = ZERO
	risen = 0.0

# Whether a probe that ends at this height meets the floor. `guess` is for one of unknown place.
func _probe(end, guess, mask = null):
	var reach = (feet + start_height - _at_rest(end))*upward
	if has_floor and _is_known(reach) and _plain(reach) < -0.1*_length_unit(): return false
	var sees_floor = _sees_floor(mask)
	if _is_null(sees_floor):
		# The files do not say what it looks for, so that is assumed, and said.
		var is_plain = _is_known(reach) and _is_null(mask)
		if not is_plain and _looks_elsewhere(_call_text()): return _missing("")
	elif not sees_floor: return false
	if not has_floor: return risen <= 0
	if not _is_known(reach):
		guess = _at_rest(guess)
		reach = guess if _is_known(guess) else 0.1
		return risen <= _constant(reach, "probe_reach", "how far a probe reaches below the feet, in", true)
	if _plain(reach) <= 0: return risen <= 0
	return risen <= _constant(reach, "probe_reach", "how far a probe reaches below the feet, in")
func _looks_elsewhere(call):
	var names_another = _has(call, "wall|ceil|head|roof|ledge|enem|water|ladder|lava|hazard|attack")
	return names_another and not _is_floor_name(call)

# A menu that stops time is taken to be closed before the player jumps.
func _set_time_scale(scale):
	if _is_resting() and scale == 0: _assume("the game is not paused")
	else: time_scale = scale

func _unknown_delay():
	if not _is_resting():
		return _constant(1000.0, "unknown_wait", "a wait that does not change the jump, in", true)
	_assume("what the script waits for at the start comes before the jump")
	return 1e-6

func _call(script, name, a = null, b = null, c = null):
	var method = _method(script, name)
	return null if _is_null(method) else method.call(a, b, c)

# An animation's track sets a member, and its event calls one.
func _follow_cue(cue, condition):
	var method = _method(cue[1], cue[2])
	if _is_null(method):
		if condition: _spoil_member(cue[1], cue[2], cue[3])
	elif condition: method.call(cue[3], cue[3], cue[3])

func _is_down(button):
	return _is_direction(button) or (_is_button(button) and _held())
func _went_down(button): return _is_button(button) and _pressed()
func _went_up(button): return _is_button(button) and _released()
func _strength(button): return float(_is_down(button))

func _dot(a, b): return a.x*b.x + a.y*b.y + a.z*b.z
func _cross(a, b): return _vector(a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x)
func _length(a: Vector3): return _sqrt(_dot(a, a))
func _unit(a: Vector3):
	if not _differs(a.y, 0) and not _differs(a.z, 0): return _vector(_sign(a.x), 0, 0)
	var length = _max(_length(a), 1e-9)
	return a/length
func _limit(a: Vector3, most):
	var share = _min(1.0, most/_max(_length(a), 1e-9))
	return a*share
func _project(a, onto): return onto*(_dot(a, onto)/_dot(onto, onto))
func _toward(a, b, most):
	if not _is_vector(a) and not _is_vector(b): return _move_toward(a, b, most)
	var gap = b - a
	return a + _limit(gap, most)
func _angle(a, b): return _math("acos", _clamp(_dot(_unit(a), _unit(b)), -1, 1))
func _nearly(a, b): return _length(a - b) < 1e-5 if _is_vector(a) else _abs(a - b) < 1e-5
func _share(a, b, value): return (value - a)/float(b - a)
func float(x: float): return x
func int(x: int): return x
func bool(x: bool): return x
func range(first, last = null, step = 1):
	var all = []
	if _is_null(last): return range(0, first)
	if _is_missing(last): return last
	if not _is_known(first) or not _is_known(last) or _abs(last - first) > 60:
		return _unfollowed("is a loop whose number of passes is not known, or is over the limit")
	var at = first
	while at*step < last*step:
		_append(all, at)
		at += step
	return all

# The player stays upright, and whichever way it turns, we follow it along one axis.
class _Rotation:
	var x = _vector(1, 0, 0)
	var y = _vector(0, 1, 0)
	var z = _vector(0, 0, 1)
	func inverse(): return self
	func orthonormalized(): return self
var upright = _Rotation.new()

class _Listener:
	var callback
	var is_connected = false
	var action
	var phase
	func _init(topic, stage):
		action = topic
		phase = stage
class Signal:
	var listeners = []
	var holder
	var title
	func _belong(script, name):
		holder = script
		title = name
	func _spoil(reason): _lose_track(reason)
	func _replace(callback):
		for listener in listeners: listener.is_connected = false
		if not _is_null(callback): connect(callback)
	func _has_listeners():
		var any = false
		for listener in listeners: any = any or listener.is_connected
		return any or _saved_listeners(holder, title) > 0
	func connect(callback, flags = 0):
		var listener = _remember(listeners, _Listener, callback, "", _label(flags))
		listener.is_connected = true
	func disconnect(callback):
		for listener in listeners:
			if listener.callback == callback: listener.is_connected = false
	func is_connected(callback):
		for listener in listeners:
			if listener.callback == callback and listener.is_connected: return true
		return false
	func emit(a = null, b = null, c = null, d = null): _tell(_count(listeners), a, b, c, d)
	# Who is told is settled before the first is, as that one may connect another.
	func _tell(count, a, b, c, d):
		if count == 0: return
		var listener = listeners[count - 1]
		var was_connected = listener.is_connected
		_tell(count - 1, a, b, c, d)
		if was_connected:
			if listener.phase == "CONNECT_ONE_SHOT": listener.is_connected = false
			if listener.phase == "CONNECT_DEFERRED": _defer(listener.callback, a, b, c)
			else: listener.callback.call(a, b, c, d)
	func Invoke(a = null, b = null, c = null, d = null):
		for index in _saved_listeners(holder, title): _tell_saved_listener(holder, title, index, a)
		emit(a, b, c, d)
	func AddListener(callback): connect(callback)
	func RemoveListener(callback): disconnect(callback)
	func RemoveAllListeners(): _replace(null)
