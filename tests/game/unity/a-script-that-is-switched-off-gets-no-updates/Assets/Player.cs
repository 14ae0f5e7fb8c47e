using UnityEngine;
public class Player : MonoBehaviour {
public Rigidbody body;
void Update() {
    if (Input.GetButtonDown("Jump")) { body.velocity = Vector3.up * 7; enabled = false; }
}
void FixedUpdate() { body.AddForce(Vector3.down * 50); }
}
