# What Unity does to the body, the clock and the input, as its manual and the sources of PhysX and
# Box2D have it. shared.gd says how a model is written.

var physics_hz = _constant(_read_tick_rate(), "physics_hz", "one over the fixed timestep")
var body = null
var controller = null
var touches_floor = false
var ground = Floor.new()
var listeners = []
var routines = []
var triggers = []
var constant_forces = []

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
	_parts(_player(), "Body")
	var transform = _player().transform()
	if not has_floor: start_height = _saved(transform, "m_LocalPosition.y", 0.0)
	if _has_scene(_player()): _measure_colliders()
	constant_forces = _parts(_player(), "ConstantForce")
	_send("Awake")
	_send("OnEnable")
	_send("Start")
func _measure_colliders():
	var lowest = null
	for collider in _parts_below(_player(), "Collider", [], 3):
		if collider is Body or not collider.enabled: continue
		if not _saved(collider, "m_IsTrigger", false):
			lowest = collider.bottom() if _is_null(lowest) else _min(lowest, collider.bottom())
		elif not _looks_elsewhere(collider.name()): _append(triggers, Trigger.new(collider))
	if controller: feet = controller.bottom()
	elif not _is_null(lowest): feet = lowest
func _parts_below(part, type, found, depth):
	for own in _parts(part, type): _append(found, own)
	for child in _saved(part.transform(), "m_Children", []) if depth > 0 else []:
		if child is Transform and child.activeSelf(): _parts_below(child, type, found, depth - 1)
	return found
func _wake(component):
	for name in ["_attach", "Awake", "OnEnable", "Start"]: _call(component, name)
	var reads_button = _mentions(component, "Input") and _mentions(component, "jump")
	if reads_button and not _mentions(component, "Rigidbody|CharacterController"): _run(component)

func _before_tick(): pass
func _tick():
	_update("FixedUpdate")
	if body and not controller:
		for constant in constant_forces: constant._push()
		body._step()
# By default the Input System's callbacks come after the fixed steps.
func _after_tick():
	if _pressed(): _deliver("started")
	if _pressed(): _deliver("performed")
	if _released(): _deliver("canceled")
	_update("Update")
	_run_jobs(_now() + 1e-9)
	_update("OnAnimatorMove")
	_update("LateUpdate")
func _update(name):
	for script in _running():
		if script is MonoBehaviour and script.gets_updates: _call(script, name)
func _hold_direction(): _deliver("move")
func _tick_rate(): return physics_hz*Time.timeScale
func _speed_limit():
	return _setting("Physics2DSettings/m_MaxTranslationSpeed", 100.0) if body is Rigidbody2D else INF
func _length_unit(): return 1.0
func _delay_of(awaited, is_call):
	if awaited is WaitForSeconds: return awaited.time/Time.timeScale
	return 1e-6 if _is_null(awaited) else _unknown_delay()
class WaitForSeconds:
	var time
	func _init(length): time = length
class WaitForSecondsRealtime extends WaitForSeconds: pass
func _routine(callback): return _remember(routines, Routine, callback)
class Routine:
	var callback
	var is_started = false
	func start():
		is_started = true
		callback.call()
	func stop():
		if is_started: _cancel(_function_owner(callback), _function_name(callback), true)

# The Input System calls what was subscribed, or else the methods that are made for it.
func _deliver(phase):
	for listener in listeners:
		if listener.phase == ("performed" if phase == "move" else phase) and listener.is_connected:
			_notify(listener.action, phase, listener.callback)
	for script in _running():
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
class Phase:
	var action
	var stage
	func _init(name, phase):
		action = name
		stage = phase
	func connect(callback):
		var listener = _remember(listeners, Listener, callback, action, stage)
		listener.is_connected = true
	func disconnect(callback):
		for listener in listeners:
			if listener.callback == callback and listener.action == action and listener.phase == stage:
				listener.is_connected = false
func started(action): return Phase.new(_label(action), "started")
func performed(action): return Phase.new(_label(action), "performed")
func canceled(action): return Phase.new(_label(action), "canceled")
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
	static var timeScale = _plain(_setting("TimeManager/m_TimeScale", 1.0))
	func deltaTime(): return _dt()*timeScale
	func smoothDeltaTime(): return deltaTime()
	func unscaledDeltaTime(): return _dt()
	func fixedDeltaTime(): return deltaTime() if _in_tick() else 1.0/physics_hz
	func set_fixedDeltaTime(step): physics_hz = 1.0/step
	func time(): return _now()*timeScale
	func fixedTime(): return time()
	func timeSinceLevelLoad(): return time()
	func unscaledTime(): return _now()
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
	func Round(x): return _rint(x)
	func RoundToInt(x): return int(_rint(x))
	func FloorToInt(x): return int(_floor(x))
	func Clamp01(x): return _clamp(x, 0.0, 1.0)
	func InverseLerp(a, b, value): return Clamp01(_share(a, b, value))
	func Approximately(a, b): return _nearly(a, b)
	func Sin(x): return _math("sin", x)
	func Cos(x): return _math("cos", x)
	func Tan(x): return _math("tan", x)
	func Acos(x): return _math("acos", x)
	func Log(x): return _math("log", x)
class float:
	const MaxValue = 1e30
	const MinValue = -1e30
	const PositiveInfinity = 1e30
	const NegativeInfinity = -1e30
	const Epsilon = 1e-45
class Math: pass
class MathF: pass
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
	speed = (speed - omega*push)*decay
	return goal + (gap + push)*decay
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
func right(any): return Vector3.right
func forward(any): return Vector3.forward
func up(any): return Vector3.up
func rotation(any): return upright
func TransformDirection(any, a, y = null, z = 0): return a if _is_null(y) else _vector(a, y, z)
func InverseTransformDirection(any, a): return a
class Quaternion:
	func identity(): return upright
	func Euler(x, y = 0, z = 0):
		return _missing("") if _is_vector(x) or _differs(x, 0) or _differs(z, 0) else upright
	func AngleAxis(angle, axis: Vector3): return _missing("") if axis.x or axis.z else upright

class Component:
	func gameObject(): return self
	func transform(): return GetComponent("Transform")
	func GetComponent(type):
		for part in _parts(self, type): return part
		var is_unseen = _is_player(self) and (type == "Transform" or not _has_scene(self))
		var made = _singleton(type, true) if is_unseen else null
		return _missing_object(type) if _is_null(made) else made
	func TryGetComponent(type): return GetComponent(type)
	func GetComponents(type): return _parts(self, type) if _has_scene(self) else _missing("")
	func GetComponentInParent(type):
		var own = GetComponent(type)
		if not _is_missing(own): return own
		var father = transform().father
		return father.GetComponentInParent(type) if father is Transform else FindObjectOfType(type)
	func GetComponentInChildren(type):
		for part in _parts_below(self, type, [], 3) if _has_scene(self) else []: return part
		var own = GetComponent(type)
		return FindObjectOfType(type) if _is_missing(own) else own
	func _game_object(): return _saved(self, "m_GameObject", self)
	func name(): return _saved(_game_object(), "m_Name", "unnamed") if _has_scene(self) else _missing("name")
	func activeSelf(): return _saved(_game_object(), "m_IsActive", true)
class GameObject extends Component:
	func Find(name): return _find(_player(), name)
	func FindWithTag(tag): return _player() if tag == "Player" else _missing_object(tag)
	func FindGameObjectWithTag(tag): return FindWithTag(tag)
class MonoBehaviour extends Component:
	var gets_updates = true
	func enabled(): return gets_updates
	func set_enabled(is_on): gets_updates = is_on
	func SendMessage(name, argument = null):
		if _is_player(self): _send(name, argument)
	func Invoke(name, time): _later(time/Time.timeScale, _method(self, name), name)
	func CancelInvoke(name = null): _cancel(self, name, false)
	func InvokeRepeating(name, time, period):
		_later(_unfollowed("repeats a call"), _method(self, name), name)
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
func Instantiate(original): return original if original is ScriptableObject else _missing_object("")
func FindObjectOfType(type):
	var found = _singleton(type, false)
	return _missing_object(type) if _is_null(found) else found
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
		if not father is Transform: return _missing("position")
		return father.height + _saved(self, "m_LocalPosition.y", 0.0)*father.size
	func position(): return _position() + Vector3.up*height
	func localPosition(): return position() if _is_player(self) else _missing("localPosition")
	func set_position(to):
		if _is_player(self): _teleport(to)
	func set_localPosition(to): set_position(to)
	func Translate(a, y = null, z = null):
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
	func Cast(way: Vector3, a, b = null, c = null):
		var length = c if _is_known(c) and not _is_known(b) else b
		if _is_null(length) or not _is_known(length): return _missing("")
		return int(_cast(_position() + Vector3.up*(feet if self is Body else bottom()), way, length, 0.0))
class Collider2D extends Collider: pass
class BoxCollider extends Collider: pass
class SphereCollider extends Collider: pass
class CapsuleCollider extends Collider: pass
class MeshCollider extends Collider: pass
class BoxCollider2D extends Collider2D: pass
class CircleCollider2D extends Collider2D: pass
class CapsuleCollider2D extends Collider2D: pass
class PolygonCollider2D extends Collider2D: pass

class Body extends Collider:
	func _middle(): return center.y*transform().size
class CharacterController extends Body:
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
	func collisionFlags(): return _missing("collisionFlags")
	func Move(motion: Vector3):
		if _is_known(_length(motion)) and _length(motion) == 0: return _missing("")
		last_velocity = motion/Time.deltaTime()
		if _is_resting(): resting_move = -motion.y
		isGrounded = motion.y < 0 and risen == 0
		place += motion
		if _differs(motion.y, 0): _meet_floor(null)
		if risen == 0: last_velocity.y = 0
		return _missing("")
	func SimpleMove(speed): _lose_track("uses SimpleMove, which cannot jump")

class Rigidbody extends Body:
	var velocity = ZERO
	var force = ZERO
	var impulse = ZERO
	var mass = _saved(self, "m_Mass", 1.0)
	var drag = _saved(self, "m_LinearDamping", _saved(self, "m_Drag", _saved(self, "m_LinearDrag", 0.0)))
	var useGravity = _saved(self, "m_UseGravity", true)
	var isKinematic = _saved(self, "m_IsKinematic", _saved(self, "m_BodyType", 0) != 0)
	var is_frozen = false
	func set_constraints(all): is_frozen = _has(_call_text(), "FreezeAll|FreezePositionY")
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
		if _is_null(c): _push(a, _label(b))
		else: _push(_vector(a, b, c), _label(mode))
	func AddRelativeForce(a, b = null, c = null, mode = null): AddForce(a, b, c, mode)
	func AddForceAtPosition(a, at, mode = null): AddForce(a, mode)
	func AddExplosionForce(): _lose_track("adds the force of an explosion")
	func _push(push: Vector3, mode):
		if mode == "Impulse": impulse += push/mass
		elif mode == "VelocityChange": impulse += push
		elif mode == "Acceleration": force += push*mass
		elif mode == "" or mode == "Force": force += push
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
		if is_frozen: velocity.y = 0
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
class Trigger:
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
			if _is_player(script) or script._game_object() == collider._game_object():
				_call(script, message, ground)
class Rigidbody2D extends Rigidbody:
	var gravityScale = _saved(self, "m_GravityScale", 1.0)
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
		if mode == "Impulse": velocity += push/mass
		else: super._push(push, mode)
	func _step():
		if not isKinematic:
			velocity += (Physics2D.gravity*gravityScale + force/mass)*Time.deltaTime()
			velocity /= 1 + drag*Time.deltaTime()
		_move("2D")

# The floor, as a collider, a collision and a point of contact.
class Floor:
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
		if not _has(type, "ground|floor|terrain|tilemap|collider|renderer"): return null
		_assume("the floor has the component " + type)
		return _missing_object(type)
	func TryGetComponent(type): return GetComponent(type)
class LayerMask:
	func NameToLayer(name): return name
# A probe gives a truth, which also stands for what it has hit.
func _is_hit(any): return not _is_missing(any) and _is_scalar(any)
func collider(hit): return hit
func IsTouchingLayers(collider, mask = null): return _probe(_missing(""), 0.0)
func normal(hit): return Vector3.up
func gameObject(hit): return hit if _is_missing(hit) else ground
func transform(hit): return gameObject(hit)
func tag(hit): return _missing("tag") if _is_missing(hit) else ground.tag()
func CompareTag(hit, name): return tag(hit) == name
func distance(hit): return _unfollowed("uses how far away the ground is")
func point(hit): return _unfollowed("uses where a probe meets the ground")

class Ray:
	var origin
	var direction
	func _init(from, way):
		origin = from
		direction = way
func _cast(origin: Vector3, way: Vector3, length, radius):
	if not _is_known(way.y): return _missing("")
	if way.y >= 0: return false
	var drop = length*-_unit(way).y + radius
	return _overlap(origin, drop)
# With no scene, a short probe is taken to start from the feet. A long one starts from the middle.
func _overlap(center: Vector3, half):
	var above = _at_rest(center.y) - start_height
	var guess = _at_rest(half - above if _is_known(above) and _plain(above) > 0 else half)
	return _probe(center.y - half, guess if _is_known(guess) and _plain(guess) < 0.6 else null)
# With no mask, a probe around the feet also finds the player.
func _find_all(touches, mask):
	if _is_null(mask): return _cut_short([_player(), ground], 1 + touches)
	return _cut_short([ground], touches)
class Physics:
	static var gravity = _setting("DynamicsManager/m_Gravity", _vector(0, -9.81, 0))
	func Raycast(a, b = INF, c = INF):
		return _cast(a.origin, a.direction, b, 0.0) if a is Ray else _cast(a, b, c, 0.0)
	func SphereCast(a, radius, b = INF, c = INF):
		return _cast(a.origin, a.direction, b, radius) if a is Ray else _cast(a, b, c, radius)
	func BoxCast(center, half, way, turn = null, length = INF): return _cast(center, way, length, half.y)
	func Linecast(a, b): return _overlap(b, 0.0)
	func CheckSphere(center, radius, mask = null): return _is_null(mask) or _overlap(center, radius)
	func CheckBox(center, half, turn = null, mask = null): return _is_null(mask) or _overlap(center, half.y)
	func CheckCapsule(a, b, radius, mask = null): return CheckSphere(_min(a, b), radius, mask)
	func OverlapSphere(center, radius, mask = null): return _find_all(_overlap(center, radius), mask)
class Physics2D:
	static var gravity = _setting("Physics2DSettings/m_Gravity", _vector(0, -9.81, 0))
	func Raycast(origin, way, length = INF): return _cast(origin, way, length, 0.0)
	func CircleCast(origin, radius, way, length = INF): return _cast(origin, way, length, radius)
	func BoxCast(origin, size, angle, way, length = INF): return _cast(origin, way, length, size.y/2)
	func CapsuleCast(origin, size, axis, angle, way, length = INF): return BoxCast(origin, size, 0, way, length)
	func Linecast(a, b): return Physics.Linecast(a, b)
	func OverlapPoint(point): return _overlap(point, 0.0)
	func OverlapArea(a, b): return _overlap(_min(a, b), 0.0)
	func OverlapCircle(center, radius, mask = null): return Physics.CheckSphere(center, radius, mask)
	func OverlapBox(center, size, angle, mask = null): return OverlapCircle(center, size.y/2, mask)
	func OverlapCapsule(center, size, axis, angle, mask = null): return OverlapBox(center, size, 0, mask)
	func OverlapCircleAll(center, radius, mask = null): return Physics.OverlapSphere(center, radius, mask)
	func OverlapBoxAll(center, size, angle, mask = null): return OverlapCircleAll(center, size.y/2, mask)
