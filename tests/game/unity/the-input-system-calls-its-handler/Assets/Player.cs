using UnityEngine;
public class Player : MonoBehaviour {
public Rigidbody body;
bool wants;
void OnJump(UnityEngine.InputSystem.InputValue value) { wants = true; }
void FixedUpdate() {
    if (wants) body.velocity = new Vector3(0, 7, 0);
    wants = false;
}
}
