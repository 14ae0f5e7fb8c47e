using UnityEngine;
public class Player : MonoBehaviour {
public Rigidbody body;
float speed = 7, volume;
void Play(int clip) { volume = 1; }
void Play(string clip) { volume = 2; }
void Update() {
    if (!Input.GetButtonDown("Jump")) return;
    Play(Sounds.Hop);
    body.velocity = Vector3.up * speed;
}
}
