using UnityEngine;
public class Player : MonoBehaviour {
public Rigidbody body;
float speed = 7, volume;
void Play(int clip) { speed = 1; }
void Play(string clip) { speed = 2; }
void Update() {
    if (!Input.GetButtonDown("Jump")) return;
    Play(Sounds.Hop);
    body.velocity = Vector3.up * speed;
}
}
