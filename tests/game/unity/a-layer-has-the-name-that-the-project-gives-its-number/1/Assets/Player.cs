using UnityEngine;
public class Player : MonoBehaviour {
bool stands;
void OnCollisionEnter2D(Collision2D other) { stands = other.gameObject.layer == 1; }
void Update() {
    if (stands && Input.GetButtonDown("Jump"))
        GetComponent<Rigidbody2D>().velocity = Vector2.up * 7;
}
}
