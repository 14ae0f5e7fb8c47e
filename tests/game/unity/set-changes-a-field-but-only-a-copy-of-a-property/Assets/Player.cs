using UnityEngine;
public class Player : MonoBehaviour {
public Rigidbody body;
Vector3 launch;
void Update() {
    if (!Input.GetButtonDown("Jump")) return;
    launch.Set(0, 7, 0); body.velocity = launch; body.velocity.Set(0, 20, 0);
}
}
