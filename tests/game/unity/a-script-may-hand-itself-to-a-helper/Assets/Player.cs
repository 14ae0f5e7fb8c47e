using UnityEngine;
public class Player : MonoBehaviour {
public Rigidbody body;
public float speed = 7;
class Legs { public void Push(Player owner, float share) {
    owner.body.velocity = Vector3.up * owner.speed * share; } }
Legs legs = new Legs();
void Update() { if (Input.GetButtonDown("Jump")) legs.Push(this, 2); }
}
