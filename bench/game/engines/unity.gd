# What Unity does to the body, the clock and the input, as its manual and the sources of PhysX and
# Box2D have it. shared.gd says how a model is written.

# A call that the model lacks makes unknown all that it could write, unless it is in one of these
# lists. A word that ends in * stands for every name that starts so.
const _INERT_CALLS = """Get* Is* Has* Find* Try* To* Compare* Log* print Draw* Assert* Play* Stop Pause UnPause
	Emit Clear* Rotate RotateAround LookAt LookRotation Slerp SetParent DontDestroyOnLoad
	SetFloat SetInteger SetLayerWeight CrossFade* ResetTrigger SetText SetColor SetPosition WakeUp
	IgnoreCollision IgnoreLayerCollision MoveRotation SetRotation AddTorque AddRelativeTorque SyncTransforms
	DOScale* DORotate* DOLocalRotate* DOPunchScale DOShakeScale DOFade DOColor DOKill
	InverseTransformPoint ClosestPoint IndexOf Equals Format Range Enable Disable Dispose SetSiblingIndex
	Exception ArgumentException"""
# Their answer is the state of the game, which is assumed to be the quiet one.
const _QUESTIONS_OF_STATE = """CompareTag IsName IsTag IsInTransition GetCurrentAnimatorStateInfo GetActiveScene
	IsPointerOverGameObject HasKey GetTouch GetJoystickNames Contains Equals IsNullOrEmpty
	GetTile WorldToCell Overlap* RaycastAll RaycastNonAlloc SphereCastAll BoxCastAll CircleCastAll CapsuleCastAll"""
# They give an object that is taken to be there.
const _FINDERS = "Find* GetComponent* GetChild Load GetInstance FindAction FindActionMap"
const _SUBSCRIBERS = "AddListener Subscribe RegisterCallback"
const _INERT_PROPERTIES = """rotation localRotation eulerAngles localEulerAngles forward right up parent name tag
	layer freezeRotation angularVelocity angularDrag angularDamping maxAngularVelocity interpolation
	collisionDetectionMode sleepMode sharedMaterial material centerOfMass stepOffset slopeLimit offset
	detectCollisions enableOverlapRecovery isTrigger queriesHitTriggers autoSyncTransforms hideFlags"""
const _ARITHMETIC = "Abs Min Max Clamp Clamp01 Lerp Pow Sqrt Exp Floor Ceil Sin Cos Log Distance Vector2 Vector3"
# Another script can change the jump only by way of these, or of the player's own members.
const _HANDLES = """gravity gravityScale timeScale fixedDeltaTime maximumDeltaTime autoSimulation simulationMode
	velocity linearVelocity mass drag linearDamping useGravity isKinematic AddForce AddComponent SendMessage"""
const _SELF_RUNNING = "Animator"
const _CALLBACKS = "Awake Start Update FixedUpdate LateUpdate Reset"

var physics_hz = _constant(_read_tick_rate(), "physics_hz", "one over the fixed timestep")
var body = null
var controller = null
var touches_floor = false
var ground = _Floor.new()
var listeners = []
var routines = []
var triggers = []
var constant_forces = []
var added = []  # the types of what a script has added to the player
var longest_frame = _plain(_setting("TimeManager/Maximum Allowed Timestep", 1/3.0))

# Unity 6 saves the timestep as a fraction.
func _read_tick_rate():
	var path = "TimeManager/Fixed Timestep"
	var count = _setting(path + ".m_Count", null)
	if not _is_null(count):
		return _setting(path + ".m_Rate.m_Numerator", 1.0)/_setting(path + ".m_Rate.m_Denominator", 1.0)/count
	if _is_null(_setting(path, null)):
		_assume("the timestep and gravity are the defaults of Unity, as no settings could be read")
	return _round(1000/_setting(path, 0.02))/1000

func _start():
	ticks_miss_presses = true
	_set_time_scale(_plain(_setting("TimeManager/m_TimeScale", 1.0)))
	_parts(_player(), "_Body")
	var transform = _player().transform()
	if not has_floor: start_height = _saved(transform, "m_LocalPosition.y", 0.0)
	if _has_scene(_player()): _measure_colliders()
	constant_forces = _parts(_player(), "ConstantForce")
	for joint in _parts(_player(), "_Joint"):
		if _saved(joint, "m_Enabled", true): _lose_track("has a joint")
	if _setting("Physics2DSettings/m_SimulationMode", 0) != 0 and body is Rigidbody2D:
		_lose_track("steps Physics 2D outside FixedUpdate")
	for script in gathered:
		if script is MonoBehaviour: script._awaken()
	for script in gathered:
		if script is MonoBehaviour: script._begin()
		else: _call(script, "_attach")
func _measure_colliders():
	var lowest = null
	for collider in _parts_below(_player(), "Collider", [], 3):
		if collider is _Body or not collider.enabled: continue
		if not _saved(collider, "m_IsTrigger", false):
			lowest = collider.bottom() if _is_null(lowest) else _min(lowest, collider.bottom())
		else: _append(triggers, _Trigger.new(collider))
	if controller: feet = controller.bottom()
	elif not _is_null(lowest): feet = lowest
func _parts_below(part, type, found, depth):
	for own in _parts(part, type): _append(found, own)
	for child in _saved(part.transform(), "m_Children", []) if depth > 0 else []:
		if child is Transform and child.activeSelf(): _parts_below(child, type, found, depth - 1)
	return found
func _wake(component):
	if not component is MonoBehaviour: return _call(component, "_attach")
	var has_callbacks = _count(_methods(component, "Update|InputValue|CallbackContext")) > 0
	if has_callbacks or _is_player(component): _run(component)
	component._awaken()
	component._begin()
func _stand_in_for(base): return "MonoBehaviour" if _has(base, "Behaviour") else null
func _key_of_jump(): return "space"
# To the scripts within the player.
func _send(message, argument = null):
	for script in _running():
		if script is MonoBehaviour and not _is_outsider(script) and script.is_active: _call(script, message, argument)

func _before_tick(): pass
func _tick():
	_update("FixedUpdate")
	if body and not controller:
		for constant in constant_forces: constant._push()
		body._step()
	_run_jobs("tick", 1.0, true)
# By default the Input System's callbacks come after the fixed steps.
func _after_tick():
	if _pressed(): _deliver("started")
	if _pressed(): _deliver("performed")
	if _released(): _deliver("canceled")
	_update("Update")
	_run_jobs("frame", _now() + 1e-9, false)
	_run_strays()
	for animator in _running():
		if animator is Animator: animator._animate()
	_update("OnAnimatorMove")
	_update("LateUpdate")
func _update(name):
	for script in _running():
		if script is MonoBehaviour and not _is_null(_method(script, name)) and script._is_on(): _call(script, name)
func _is_playable(): return _player()._is_on()
func _hold_direction(): _deliver("move")
func _tick_rate(): return physics_hz*time_scale
func _speed_limit():
	return _setting("Physics2DSettings/m_MaxTranslationSpeed", 100.0) if body is Rigidbody2D else INF
func _length_unit(): return 1.0
func _delay_of(awaited, is_call):
	if awaited is WaitForSecondsRealtime: return awaited.time
	if awaited is WaitForSeconds: return awaited.time/time_scale
	if awaited is WaitForFixedUpdate: return 1.0
	return 1e-6 if _is_null(awaited) else _unknown_delay()
func _clock_of(awaited): return "tick" if awaited is WaitForFixedUpdate else "frame"
func _due_time(delay, clock): return _now() + delay if clock == "frame" else delay
class WaitForFixedUpdate: pass
class WaitForSeconds:
	var time
	func _init(length): time = length
class WaitForSecondsRealtime extends WaitForSeconds: pass
func _routine(callback): return _remember(routines, _Routine, callback)
class _Routine:
	var callback
	var is_started = false
	func start():
		is_started = true
		callback.call()
	func stop():
		if is_started: _cancel(_function_owner(callback), _function_name(callback), true)

# Those that the Inspector gave a UnityEvent. Mode 1 passes nothing, and mode 0 the event's argument.
func _saved_listeners(holder, title): return _saved(holder, title + ".m_PersistentCalls.m_Calls.Array.size", 0)
func _tell_saved_listener(holder, title, index, argument):
	var path = title + ".m_PersistentCalls.m_Calls.Array.data[" + index + "]."
	if _saved(holder, path + "m_Mode", 0) > 1: argument = _unfollowed("passes a value that the Inspector has")
	var target = _saved(holder, path + "m_Target", null)
	if target is Component: _call(target, _saved(holder, path + "m_MethodName", ""), argument)

# The Input System calls what was subscribed, or else the methods that are made for it.
func _deliver(phase):
	for listener in listeners:
		if listener.phase == ("performed" if phase == "move" else phase) and listener.is_connected:
			_notify(listener.action, phase, listener.callback)
	for script in _running():
		if not script is MonoBehaviour or not script.is_active: continue
		for handler in _methods(script, "InputValue|CallbackContext|OnJump"):
			var takes_phases = handler[1] == "CallbackContext"
			if not listeners if takes_phases else phase == "performed" or phase == "move":
				if takes_phases or handler[1] == "InputValue" or handler[0] == "OnJump":
					_notify(handler[0], phase, handler[2])
func _notify(action, phase, handler):
	if _has(action, "move|walk") if phase == "move" else _is_button(action):
		handler.call(CallbackContext.new(action, "performed" if phase == "move" else phase))
class CallbackContext:
	var action
	var stage
	func _init(name, phase):
		action = name
		stage = phase
	func started(): return stage == "started"
	func performed(): return stage == "performed"
	func canceled(): return stage == "canceled"
	func phase(): return stage
	func isPressed(): return stage != "canceled"
	func ReadValueAsButton(): return isPressed()
	func ReadValue(type): return _vector(1, 0, 0) if type == "Vector2" else float(isPressed())
	func Get(type): return ReadValue(type)
class InputActionPhase:
	const Started = "started"
	const Performed = "performed"
	const Canceled = "canceled"
class _Phase:
	var action
	var stage
	func _init(name, phase):
		action = name
		stage = phase
	func connect(callback):
		var listener = _remember(listeners, _Listener, callback, action, stage)
		listener.is_connected = true
	func disconnect(callback):
		for listener in listeners:
			if listener.callback == callback and listener.action == action and listener.phase == stage:
				listener.is_connected = false
func started(action): return _Phase.new(_label(action), "started")
func performed(action): return _Phase.new(_label(action), "performed")
func canceled(action): return _Phase.new(_label(action), "canceled")
func action(reference): return reference
func triggered(action): return _went_down(action)
func WasPressedThisFrame(action): return _went_down(action)
func WasPerformedThisFrame(action): return _went_down(action)
func WasReleasedThisFrame(action): return _went_up(action)
func IsPressed(action): return _is_down(action)
func wasPressedThisFrame(key): return _went_down(key)
func wasReleasedThisFrame(key): return _went_up(key)
func isPressed(key): return _is_down(key)
func ReadValue(action, type = "float"):
	var moves = float(_holds_direction() and _has(_label(action), "move|walk"))
	return _vector(moves, 0, 0) if type == "Vector2" else _max(moves, _strength(action))
class Keyboard:
	func current(): return _missing_object("keyboard")

class Input:
	const touchCount = 0
	func GetButton(button): return _is_down(button)
	func GetKey(key): return _is_down(key)
	func GetButtonDown(button): return _went_down(button)
	func GetKeyDown(key): return _went_down(key)
	func GetButtonUp(button): return _went_up(button)
	func GetKeyUp(key): return _went_up(key)
	func GetMouseButton(button): return button == 0 and _is_down("mouse0")
	func GetMouseButtonDown(button): return button == 0 and _went_down("mouse0")
	func GetMouseButtonUp(button): return button == 0 and _went_up("mouse0")
	func GetAxis(axis): return 0.0 if _has(axis, "mouse") else _strength(axis)
	func GetAxisRaw(axis): return GetAxis(axis)
class Time:
	func timeScale(): return time_scale
	func set_timeScale(scale): _set_time_scale(scale)
	func _spoil(reason): _lose_track(reason)
	# A limit of 0.1 s or more is left out, as no frame of a game is that long.
	func deltaTime():
		return _dt()*time_scale if _in_tick() or longest_frame >= 0.1 else _min(_dt(), longest_frame)*time_scale
	func set_maximumDeltaTime(time): longest_frame = time
	func smoothDeltaTime(): return deltaTime()
	func unscaledDeltaTime(): return _dt()
	func fixedDeltaTime(): return deltaTime() if _in_tick() else 1.0/physics_hz
	func set_fixedDeltaTime(step): physics_hz = 1.0/step
	func time(): return _now()*time_scale
	func fixedTime(): return time()
	func timeSinceLevelLoad(): return time()
	func unscaledTime(): return _now()
class Cursor:
	static var lockState = 1
class CursorLockMode:
	const None = 0
	const Locked = 1
	const Confined = 2
class PlayerPrefs:
	func HasKey(key): return false
	func GetFloat(key, fallback = 0.0):
		return _constant(fallback, _label(key), "the default, as the player has saved none, in", true)
	func GetInt(key, fallback = 0): return GetFloat(key, fallback)

class Mathf:
	const PI = 3.141592653589793
	const Deg2Rad = PI/180
	const Rad2Deg = 180/PI
	const Infinity = 1e30
	const NegativeInfinity = -1e30
	const Epsilon = 1e-45
	func Sign(x): return 1.0 if x >= 0 else -1.0
	func Round(x: float): return _rint(x)
	func RoundToInt(x): return int(_rint(x))
	func FloorToInt(x): return int(_floor(x))
	func Clamp01(x): return _clamp(x, 0.0, 1.0)
	func InverseLerp(a, b, value): return 0.0 if a == b else Clamp01(_share(a, b, value))
	func SmoothStep(from, to, time):
		var share = Clamp01(time)
		return _lerp(from, to, share*share*(3 - 2*share))
	func Approximately(a, b): return _nearly(a, b)
	func Sin(x): return _math("sin", x)
	func Cos(x): return _math("cos", x)
	func Tan(x): return _math("tan", x)
	func Acos(x): return _math("acos", x)
	func Log(x, base = null): return _math("log", x) if _is_null(base) else _math("log", x)/_math("log", base)
	func CeilToInt(x): return int(_ceil(x))
class float:
	const MaxValue = 1e30
	const MinValue = -1e30
	const PositiveInfinity = 1e30
	const NegativeInfinity = -1e30
	const Epsilon = 1e-45
class Math extends Mathf:
	func Sign(x): return int(_sign(x))
	func Truncate(x: float): return _trunc(x)
class MathF extends Math: pass
func Abs(x): return _abs(x)
func Min(a, b, c = null): return _min(a, b) if _is_null(c) else _min(a, _min(b, c))
func Max(a, b, c = null): return _max(a, b) if _is_null(c) else _max(a, _max(b, c))
func Clamp(x, low, high): return _clamp(x, low, high)
func Floor(x: float): return _floor(x)
func Ceil(x: float): return _ceil(x)
func Pow(x: float, power: float): return _pow(x, power)
func Sqrt(x): return _sqrt(x)
func Exp(x): return _exp(x)
class Vector3:
	const zero = _vector(0, 0, 0)
	const one = _vector(1, 1, 1)
	const up = _vector(0, 1, 0)
	const down = _vector(0, -1, 0)
	const left = _vector(-1, 0, 0)
	const right = _vector(1, 0, 0)
	const forward = _vector(0, 0, 1)
	const back = _vector(0, 0, -1)
	func _make(x = 0, y = 0, z = 0): return _vector(x, y, z)
class Vector2 extends Vector3:
	const one = _vector(1, 1, 0)
	func Distance(a: Vector2, b: Vector2): return _length(b - a)
	func Dot(a: Vector2, b: Vector2): return _dot(a, b)
	func ClampMagnitude(a: Vector2, most): return _limit(a, most)
	func MoveTowards(a: Vector2, b: Vector2, most): return _toward(a, b, most)
	func Lerp(a: Vector2, b: Vector2, share): return _lerp(a, b, _clamp(share, 0.0, 1.0))
func Lerp(a, b, share): return _lerp(a, b, _clamp(share, 0.0, 1.0))
func LerpUnclamped(a, b, share): return _lerp(a, b, share)
func MoveTowards(a, b, most): return _toward(a, b, most)
# A critically damped spring, with the approximation of exp(-x) that Unity uses.
func SmoothDamp(now, goal, speed, time, most = null):
	if not _is_null(most): return _unfollowed("limits the speed of a SmoothDamp")
	var omega = 2/_max(time, 1e-4)
	var x = omega*Time.deltaTime()
	var decay = 1/(1 + x + 0.48*x*x + 0.235*x*x*x)
	var gap = now - goal
	var push = (speed + omega*gap)*Time.deltaTime()
	var next = goal + (gap + push)*decay
	var passes_goal = _dot(goal - now, next - goal) > 0 if _is_vector(now) else (goal > now) == (next > goal)
	speed = (speed - omega*push)*decay*float(not passes_goal)
	return goal if passes_goal else next
func magnitude(a): return _length(a)
func Magnitude(a): return _length(a)
func sqrMagnitude(a: Vector3): return _dot(a, a)
func normalized(a): return _unit(a)
func Normalize(a): return _unit(a)
func ClampMagnitude(a, most): return _limit(a, most)
func Dot(a: Vector3, b: Vector3): return _dot(a, b)
func Cross(a: Vector3, b: Vector3): return _cross(a, b)
func Scale(a, b): return a*b
func Distance(a, b): return _length(b - a)
func Angle(a, b): return _angle(a, b)*180/PI
func Project(a: Vector3, onto: Vector3): return _project(a, onto)
func ProjectOnPlane(a: Vector3, normal: Vector3): return a - _project(a, normal)
func Set(a, x, y, z = 0): return _vector(x, y, z) if _is_vector(a) else _missing("")
func Length(list): return _count(list)
func Count(list): return _count(list)
func Contains(list, item): return item in list
func ContainsKey(table, key): return key in table
func TryGetValue(table, key): return table[key] if key in table else null
func Add(list, item, value = null):
	if _is_null(value): _append(list, item)
	else: list[item] = value
func value(mask): return mask if _is_scalar(mask) else _missing("value")
func right(any): return Vector3.right
func forward(any): return Vector3.forward
func up(any): return Vector3.up
func rotation(any): return upright
func TransformDirection(any, a, y = null, z = 0): return a if _is_null(y) else _vector(a, y, z)
func InverseTransformDirection(any, a): return a
class Quaternion:
	func identity(): return upright
	func Euler(x, y = 0, z = 0):
		return _unfollowed("turns a vector") if _is_vector(x) or _differs(x, 0) or _differs(z, 0) else upright
	func AngleAxis(angle, axis: Vector3): return _unfollowed("turns a vector") if axis.x or axis.z else upright

class Component:
	func gameObject(): return self
	func transform(): return GetComponent("Transform")
	func GetType(): return _class_name(self)
	func GetComponent(type):
		if _is_player(self) and not _has_scene(self) and _has_scene(_player()): return _player().GetComponent(type)
		for part in _parts(self, type): return part
		var is_unseen = _is_player(self) and (type == "Transform" or not _has_scene(self) or type in added)
		var made = _singleton(type, true) if is_unseen else null
		return _missing_object(type) if _is_null(made) else made
	func _spoil(reason):
		if _is_player(self) and (self is _Body or self is Transform or self is MonoBehaviour): _lose_track(reason)
	func AddComponent(type):
		if not _is_player(self): return _missing_object(type)
		if not _is_resting(): _lose_track("adds a component during the jump")
		_append(added, type)
		var made = _singleton(type, true)
		return _missing_object(type) if _is_null(made) else made
	func SetActive(is_on):
		if _is_player(self) and not is_on:
			if _is_resting(): return _assume("the player is switched on")
			_lose_track("switches the player off")
		for script in _running(self):
			if script is MonoBehaviour: script._set_active(is_on)
	func tag(): return _saved(_game_object(), "m_TagString", "Untagged") if _has_scene(self) else _missing("tag")
	func CompareTag(name): return tag() == name
	func SendMessage(name, argument = null, options = null):
		if _is_player(self): _send(name, argument)
		else: _call(self, name, argument)
	func BroadcastMessage(name, argument = null, options = null): SendMessage(name, argument)
	func SendMessageUpwards(name, argument = null, options = null):
		if not _is_outsider(self): _send(name, argument)
	func TryGetComponent(type): return GetComponent(type)
	func GetComponentsInChildren(type, all = false):
		return _parts_below(self, type, [], 3) if _has_scene(self) else _missing("")
	func GetComponents(type): return _parts(self, type) if _has_scene(self) else _missing("")
	func GetComponentInParent(type):
		var own = GetComponent(type)
		if not _is_missing(own): return own
		var father = transform().father
		return father.GetComponentInParent(type) if father is Transform else FindObjectOfType(type)
	func GetComponentInChildren(type, all = false):
		for part in _parts_below(self, type, [], 3) if _has_scene(self) else []: return part
		var own = GetComponent(type)
		return FindObjectOfType(type) if _is_missing(own) else own
	func _game_object(): return _saved(self, "m_GameObject", self)
	func name(): return _saved(_game_object(), "m_Name", "unnamed") if _has_scene(self) else _missing("name")
	func activeSelf(): return _saved(_game_object(), "m_IsActive", true)
class GameObject extends Component:
	func Find(name): return _find(_player(), name)
	func FindWithTag(tag):
		for script in _running():
			if _has_scene(script) and script.tag() == tag: return script
		return _player() if tag == "Player" else _missing_object(tag)
	func FindGameObjectWithTag(tag): return FindWithTag(tag)
func _levels_off(component):
	var count = 0
	for is_on in _saved_above(component, "m_IsActive", true): count += int(not is_on)
	return count
class MonoBehaviour extends Component:
	# Something must switch the player on before it jumps, so it is taken to be on.
	var is_enabled = _is_chosen(self) or _saved(self, "m_Enabled", true)
	var is_active = _levels_off(self) <= (0 if _is_outsider(self) else _levels_off(_player()))
	var is_awake = false
	var has_begun = false
	func _is_on(): return is_enabled and is_active
	func _awaken():
		if is_awake or not is_active: return
		is_awake = true
		_call(self, "Awake")
		if is_enabled: _call(self, "OnEnable")
	func _begin():
		if has_begun or not _is_on(): return
		has_begun = true
		_call(self, "Start")
	func _switch(was_on):
		if not is_awake: _awaken()
		elif was_on and not _is_on(): _call(self, "OnDisable")
		elif _is_on() and not was_on: _call(self, "OnEnable")
		_begin()
	func enabled(): return is_enabled
	func isActiveAndEnabled(): return _is_on()
	func set_enabled(is_on):
		var was_on = _is_on()
		is_enabled = is_on
		_switch(was_on)
	func _set_active(is_on):
		var was_on = _is_on()
		is_active = is_on
		_switch(was_on)
	func Invoke(name, time): _later(time/time_scale, _method(self, name), "frame", name)
	func CancelInvoke(name = null): _cancel(self, name, false)
	func InvokeRepeating(name, time, period):
		_perhaps(_method(self, name), _unfollowed("repeats a call"))
	func StartCoroutine(routine, argument = null):
		if _is_known(routine): routine = _routine(_bind(_method(self, routine), argument))
		routine.start()
		return routine
	func StopCoroutine(routine):
		if _is_known(routine) or _is_missing(routine): _cancel(self, routine, true)
		else: routine.stop()
	func StopAllCoroutines(): _cancel(self, null, true)
	func IsOwner(): return true
	func isLocalPlayer(): return true
func IsMine(view): return true
func GetType(any): return _class_name(any)
func Instantiate(original, a = null, b = null, c = null):
	return _copy(original) if original is ScriptableObject else _missing_object("")
# A game object and its components are one thing to the model, so the call's text tells them apart.
func Destroy(thing, delay = null):
	if not thing is Component: return
	var is_whole = thing is GameObject or _has(_call_text(), "gameObject")
	if _is_null(delay): _remove(thing, is_whole)
	elif thing is MonoBehaviour or _is_player(thing): _later(delay, _bind(func(a, b): _remove(a, b), thing, is_whole), "frame", "destroy")
func _remove(thing, is_whole):
	if is_whole: thing.SetActive(false)
	elif thing is MonoBehaviour: thing._set_active(false)
	else: thing._spoil("removes a part of the player")
class Animator extends Component:
	var cues = []
	func _attach(): cues = _cues(self)
	# Which clips it plays is not followed. Those that a jump is likely to have are refused, and the
	# rest are assumed not to play.
	func _animate():
		for cue in cues:
			_follow_cue(cue, cue[3] if cue[0] == "" or _has(cue[0] + cue[2], _CLIPS_OF_A_JUMP) else cue[4])
	func StringToHash(name): return name
	func GetBool(name): return _member(self, "parameter " + name, false)
	func SetBool(name, is_on):
		if not _is_known(name): return
		GetBool(name)
		self["parameter " + name] = is_on
class _Joint extends Component: pass
class SpringJoint extends _Joint: pass
class SpringJoint2D extends _Joint: pass
class DistanceJoint2D extends _Joint: pass
func FindObjectOfType(type):
	var found = _singleton(type, false)
	return _missing_object(type) if _is_null(found) else found
func GetComponentInChildren(any, type): return FindObjectOfType(type)
func GetComponentInParent(any, type): return GetComponent(any, type)
func FindFirstObjectByType(type): return FindObjectOfType(type)
func FindAnyObjectByType(type): return FindObjectOfType(type)
func GetComponent(any, type): return ground.GetComponent(type) if _is_hit(any) else FindObjectOfType(type)
func TryGetComponent(any, type): return GetComponent(any, type)
func StartCoroutine(any, routine): return _player().StartCoroutine(routine)

class Transform extends Component:
	var father = _saved(self, "m_Father", null)
	var size = _saved(self, "m_LocalScale.y", 1.0)*(father.size if father is Transform else 1.0)
	var height = _height_above_player()
	func _height_above_player():
		if _is_player(self): return 0.0
		if not father is Transform or _is_outsider(self): return _missing("position")
		return father.height + _saved(self, "m_LocalPosition.y", 0.0)*father.size
	var localScale = _saved(self, "m_LocalScale", _vector(1, 1, 1))
	func parent(): return father if father is Transform else _missing("parent")
	func root(): return father.root() if father is Transform else self
	func lossyScale(): return localScale*father.lossyScale() if father is Transform else localScale
	func TransformVector(a): return a*lossyScale()
	func position(): return _missing("position") if _is_missing(height) else _position() + Vector3.up*height
	func localPosition(): return position() if _is_player(self) else _missing("localPosition")
	func set_position(to):
		if _is_player(self): _teleport(to)
	func set_localPosition(to): set_position(to)
	func Translate(a, y = null, z = null, space = null):
		set_position(position() + (a if _is_null(z) else _vector(a, y, z)))
	func TransformPoint(a): return position() + a*size
	func Find(name): return _find(self, name).transform
	func GetChild(index): return _saved(self, "m_Children", _missing(""))[index]

class Bounds:
	var center
	var extents
	func _init(middle, half):
		center = middle
		extents = half
	func size(): return 2*extents
	func min(): return center - extents
	func max(): return center + extents
class Collider extends Component:
	var center = _saved(self, "m_Center", _saved(self, "m_Offset", ZERO))
	var enabled = _saved(self, "m_Enabled", true)
	var radius = _saved(self, "m_Radius", _missing("radius"))
	var size = _saved(self, "m_Size", _missing("size"))
	var height = _saved(self, "m_Size.y", _saved(self, "m_Height", 2*radius))
	func _middle(): return transform().height + center.y*transform().size
	func bottom(): return _middle() - height/2*transform().size
	func bounds():
		var half = _vector(_missing("width"), height/2*transform().size, _missing("width"))
		return Bounds.new(_position() + Vector3.up*_middle(), half)
	func IsTouching(other): return IsTouchingLayers(self)
	func Cast(way: Vector3, a, b = null, c = null, d = null):
		var length = c if _is_known(c) and not _is_known(b) else b
		if _is_null(length) or not _is_known(length): return _missing("")
		return int(_cast(_position() + Vector3.up*(feet if self is _Body else bottom()), way, length, 0.0, null))
class Collider2D extends Collider: pass
class BoxCollider extends Collider: pass
class SphereCollider extends Collider: pass
class CapsuleCollider extends Collider: pass
class MeshCollider extends Collider: pass
class BoxCollider2D extends Collider2D: pass
class CircleCollider2D extends Collider2D: pass
class CapsuleCollider2D extends Collider2D: pass
class PolygonCollider2D extends Collider2D: pass

class _Body extends Collider:
	func _middle(): return center.y*transform().size
class CharacterController extends _Body:
	var skinWidth = _saved(self, "m_SkinWidth", 0.08)
	var isGrounded = false
	var last_velocity = ZERO
	var least_move = _saved(self, "m_MinMoveDistance", 0.001)
	var resting_move = 0.0
	func _attach():
		controller = self
		has_floor = true
		if least_move > 0.002: _lose_track("has a CharacterController whose Min Move Distance is over 0.002")
		elif least_move > 0: _assume("no move is dropped for being shorter than Min Move Distance")
	func bottom(): return _middle() - _max(height/2, radius)*transform().size - skinWidth
	func velocity(): return last_velocity
	func collisionFlags(): return CollisionFlags.Below if isGrounded else CollisionFlags.None
	func slopeLimit(): return _saved(self, "m_SlopeLimit", 45.0)
	func set_minMoveDistance(length):
		least_move = length
		if length > 0.002: _lose_track("sets a Min Move Distance over 0.002")
	func Move(motion: Vector3): return _move_by(_kept(motion))
	func _move_by(motion):
		if not enabled: return collisionFlags()
		if _is_known(_length(motion)) and _length(motion) == 0: return collisionFlags()
		last_velocity = motion/Time.deltaTime()
		if _is_resting(): resting_move = -motion.y
		isGrounded = motion.y < 0 and risen == 0
		place += motion
		if _differs(motion.y, 0): _meet_floor(null)
		if risen == 0: last_velocity.y = 0
		return collisionFlags()
	func SimpleMove(speed): _lose_track("uses SimpleMove, which cannot jump")
class CollisionFlags:
	const None = 0
	const Sides = 1
	const Above = 2
	const Below = 4
	const CollidedSides = 1
	const CollidedAbove = 2
	const CollidedBelow = 4

class ForceMode:
	const Force = 0
	const Impulse = 1
	const VelocityChange = 2
	const Acceleration = 5
class ForceMode2D extends ForceMode: pass
class RigidbodyConstraints:
	const None = 0
	const FreezePositionX = 2
	const FreezePositionY = 4
	const FreezePositionZ = 8
	const FreezeRotationX = 16
	const FreezeRotationY = 32
	const FreezeRotationZ = 64
	const FreezePosition = 14
	const FreezeRotation = 112
	const FreezeAll = 126
class RigidbodyConstraints2D:
	const None = 0
	const FreezePositionX = 1
	const FreezePositionY = 2
	const FreezeRotation = 4
	const FreezePosition = 3
	const FreezeAll = 7
class Rigidbody extends _Body:
	var velocity = ZERO
	var force = ZERO
	var impulse = ZERO
	var mass = _unfollowed("has a mass from its collider") if _saved(self, "m_UseAutoMass", false) else _saved(self, "m_Mass", 1.0)
	var drag = _saved(self, "m_LinearDamping", _saved(self, "m_Drag", _saved(self, "m_LinearDrag", 0.0)))
	var useGravity = _saved(self, "m_UseGravity", true)
	var isKinematic = _saved(self, "m_IsKinematic", _saved(self, "m_BodyType", 0) != 0)
	var constraints = _plain(_saved(self, "m_Constraints", 0))
	var is_frozen = not _saved(self, "m_Simulated", true)
	func _holds_height(): return _floor(constraints/4.0) % 2 == 1
	func _attach():
		body = self
		has_floor = has_floor or not isKinematic
		if not _has_scene(self): _assume("the rigid body has the default mass, drag and gravity")
	func linearVelocity(): return velocity
	func set_linearVelocity(value): velocity = value
	func linearDamping(): return drag
	func set_linearDamping(value): drag = value
	func position(): return _position()
	func set_position(to): _teleport(to)
	func MovePosition(to): _teleport(to)
	func AddForce(a, b = null, c = null, mode = null):
		if _is_null(c): _push(a, ForceMode.Force if _is_null(b) else b)
		else: _push(_vector(a, b, c), ForceMode.Force if _is_null(mode) else mode)
	func AddRelativeForce(a, b = null, c = null, mode = null): AddForce(a, b, c, mode)
	func AddForceAtPosition(a, at, mode = null): AddForce(a, mode)
	func AddExplosionForce(a, b, c, d = null, e = null): _lose_track("adds the force of an explosion")
	func _push(push: Vector3, mode):
		if mode == ForceMode.Impulse: impulse += push/mass
		elif mode == ForceMode.VelocityChange: impulse += push
		elif mode == ForceMode.Acceleration: force += push*mass
		elif mode == ForceMode.Force: force += push
		else: _lose_track("has a ForceMode that is not known")
	func _step():
		if isKinematic: return
		velocity += impulse
		velocity += ((Physics.gravity if useGravity else ZERO) + force/mass)*Time.deltaTime()
		velocity *= _max(0.0, 1 - drag*Time.deltaTime())
		impulse = ZERO
		_move("")
	func _move(suffix):
		force = ZERO
		if is_frozen or _holds_height(): velocity.y = 0
		place += velocity*Time.deltaTime()
		_meet_floor(self)
		if risen == 0: velocity.x = 0
		if not touches_floor and risen == 0:
			touches_floor = true
			_send("OnCollisionEnter" + suffix, ground)
		elif risen == 0:
			_send("OnCollisionStay" + suffix, ground)
		elif touches_floor:
			touches_floor = false
			_send("OnCollisionExit" + suffix, ground)
		for trigger in triggers: trigger._step(suffix)
# Unity does not say whether it pushes before a script's FixedUpdate, so no change is followed.
class ConstantForce extends Component:
	var constantForce = _saved(self, "m_Force", ZERO)
	var constantRelativeForce = _saved(self, "m_RelativeForce", ZERO)
	func force(): return constantForce
	func relativeForce(): return constantRelativeForce
	func set_force(value):
		if _is_player(self): _lose_track("changes a ConstantForce")
	func set_relativeForce(value): set_force(value)
	func set_enabled(is_on): set_force(is_on)
	func _push():
		if _saved(self, "m_Enabled", true): body.AddForce(constantForce + constantRelativeForce)
class ConstantForce2D extends ConstantForce: pass
# It tells the scripts beside it, and those beside the body.
class _Trigger:
	var collider
	var is_in_floor = false
	func _init(own): collider = own
	func _step(suffix):
		var meets_floor = _probe(collider.bottom() + start_height, 0.0)
		if meets_floor and not is_in_floor: _tell("OnTriggerEnter" + suffix)
		elif meets_floor: _tell("OnTriggerStay" + suffix)
		elif is_in_floor: _tell("OnTriggerExit" + suffix)
		is_in_floor = meets_floor
	func _tell(message):
		for script in _running():
			if not script is MonoBehaviour: continue
			if _is_player(script) or script._game_object() == collider._game_object():
				_call(script, message, ground)
class Rigidbody2D extends Rigidbody:
	var gravityScale = _saved(self, "m_GravityScale", 1.0)
	func _holds_height(): return _floor(constraints/2.0) % 2 == 1
	func set_bodyType(type):
		isKinematic = _label(type) != "Dynamic"
		is_frozen = _label(type) == "Static"
		has_floor = has_floor or not isKinematic
	func set_simulated(is_on): is_frozen = not is_on
	func linearVelocityY(): return velocity.y
	func set_linearVelocityY(value): velocity.y = value
	func linearVelocityX(): return velocity.x
	func set_linearVelocityX(value): velocity.x = value
	func velocityY(): return velocity.y
	func set_velocityY(value): velocity.y = value
	func velocityX(): return velocity.x
	func set_velocityX(value): velocity.x = value
	func AddForceY(push, mode = null): AddForce(_vector(0, push, 0), mode)
	func AddForceX(push, mode = null): AddForce(_vector(push, 0, 0), mode)
	func MovePosition(to):
		if isKinematic: _teleport(to)
		else: _lose_track("moves a dynamic Rigidbody2D by MovePosition")
	func _push(push: Vector2, mode):
		if mode == ForceMode.Impulse: velocity += push/mass
		else: super._push(push, mode)
	func _step():
		if not isKinematic:
			velocity += (Physics2D.gravity*gravityScale + force/mass)*Time.deltaTime()
			velocity /= 1 + drag*Time.deltaTime()
		_move("2D")

# The floor, as a collider, a collision and a point of contact.
class _Floor:
	func gameObject(): return self
	func collider(): return self
	func transform(): return self
	func tag(): return "(the tag of the floor)"
	func name(): return tag()
	func layer(): return tag()
	func CompareTag(name): return tag() == name
	func normal(): return Vector3.up
	func contacts(): return [self]
	func contactCount(): return 1
	func GetContact(index): return self
	func isTrigger(): return false
	func GetComponent(type):
		return _missing_object(type) if _has(type, "collider|renderer") or _is_floor_name(type) else null
	func TryGetComponent(type): return GetComponent(type)
class LayerMask:
	func NameToLayer(name): return name
	func GetMask(a, b = "", c = "", d = ""): return a + " " + b + " " + c + " " + d if b != "" else a
# Null if the files do not say.
func _sees_floor(mask):
	if not _is_known(mask): return null
	return _is_floor_name(mask) if _label(mask) != "" else _has_floor_layer(mask)
# A probe gives a truth, which also stands for what it has hit.
func _is_hit(any): return not _is_missing(any) and _is_scalar(any)
func collider(hit): return hit
func IsTouchingLayers(collider, mask = null): return _probe(_missing(""), 0.0, mask)
func normal(hit): return Vector3.up
func gameObject(hit): return hit if _is_missing(hit) else ground
func transform(hit): return gameObject(hit)
func tag(hit): return _missing("tag") if _is_missing(hit) else ground.tag()
func CompareTag(hit, name): return tag(hit) == name
func distance(hit): return _distance_of(hit)
func point(hit): return _unfollowed("uses where a probe meets the ground")

class Ray:
	var origin
	var direction
	func _init(from, way):
		origin = from
		direction = way
func _cast(origin: Vector3, way: Vector3, length, radius, mask):
	if not _is_known(way.y): return _missing("")
	if way.y >= 0: return false
	var slope = -_unit(way).y
	var hit = _overlap(origin, length*slope + radius, mask)
	return _with_distance(hit, (origin.y - radius - feet - start_height)/slope)
# With no scene, a short probe is taken to start from the feet. A long one starts from the middle.
func _overlap(center: Vector3, half, mask):
	var above = _at_rest(center.y) - start_height
	var guess = _at_rest(half - above if _is_known(above) and _plain(above) > 0 else half)
	return _probe(center.y - half, guess if _is_known(guess) and _plain(guess) < 0.6 else null, mask)
# With no mask, a probe around the feet also finds the player.
func _touches(center, half, mask): return _is_null(mask) or _overlap(center, half, mask)
func _find_all(touches, mask):
	if _is_missing(touches): return touches
	if _is_null(mask): return _cut_short([_player(), ground], 1 + touches)
	return _cut_short([ground], touches)
class Physics:
	static var gravity = _setting("DynamicsManager/m_Gravity", _vector(0, -9.81, 0))
	func _spoil(reason): _lose_track(reason)
	func Raycast(a, b = INF, c = null, d = null, triggers = null):
		if a is Ray: return _cast(a.origin, a.direction, b, 0.0, c)
		return _cast(a, b, INF if _is_null(c) else c, 0.0, d)
	func SphereCast(a, radius, b = INF, c = null, d = null, triggers = null):
		if a is Ray: return _cast(a.origin, a.direction, b, radius, c)
		return _cast(a, b, INF if _is_null(c) else c, radius, d)
	func CapsuleCast(a, b, radius, way, length = INF, mask = null, triggers = null):
		return _cast(_min(a, b), way, length, radius, mask)
	func BoxCast(center, half, way, turn = null, length = INF, mask = null, triggers = null):
		return _cast(center, way, length, half.y, mask)
	func Linecast(a, b, mask = null, triggers = null): return _overlap(b, 0.0, mask)
	func CheckSphere(center, radius, mask = null, triggers = null): return _touches(center, radius, mask)
	func CheckBox(center, half, turn = null, mask = null, triggers = null): return _touches(center, half.y, mask)
	func CheckCapsule(a, b, radius, mask = null, triggers = null): return _touches(_min(a, b), radius, mask)
	func OverlapSphere(center, radius, mask = null, triggers = null): return _find_all(_overlap(center, radius, mask), mask)
class Physics2D:
	static var gravity = _setting("Physics2DSettings/m_Gravity", _vector(0, -9.81, 0))
	static var queriesStartInColliders = true
	func _spoil(reason): _lose_track(reason)
	func Raycast(origin, way, length = INF, mask = null): return _cast(origin, way, length, 0.0, mask)
	func CircleCast(origin, radius, way, length = INF, mask = null): return _cast(origin, way, length, radius, mask)
	func BoxCast(origin, size, angle, way, length = INF, mask = null): return _cast(origin, way, length, size.y/2, mask)
	func CapsuleCast(origin, size, axis, angle, way, length = INF, mask = null):
		return BoxCast(origin, size, 0, way, length, mask)
	func Linecast(a, b, mask = null): return _overlap(b, 0.0, mask)
	func OverlapPoint(point, mask = null): return _overlap(point, 0.0, mask)
	func OverlapArea(a, b, mask = null): return _overlap(_min(a, b), 0.0, mask)
	func OverlapCircle(center, radius, mask = null): return _touches(center, radius, mask)
	func OverlapBox(center, size, angle, mask = null): return _touches(center, size.y/2, mask)
	func OverlapCapsule(center, size, axis, angle, mask = null): return _touches(center, size.y/2, mask)
	func OverlapCircleAll(center, radius, mask = null): return Physics.OverlapSphere(center, radius, mask)
	func OverlapBoxAll(center, size, angle, mask = null): return OverlapCircleAll(center, size.y/2, mask)
