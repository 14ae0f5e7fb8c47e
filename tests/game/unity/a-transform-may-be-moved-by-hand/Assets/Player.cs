using UnityEngine;
public class Player : MonoBehaviour {
float rise;
bool flying;
void Update() {
    if (!flying && Input.GetButtonDown("Jump")) { flying = true; rise = 9; }
    if (!flying) return;
    transform.position += Vector3.up * rise * Time.deltaTime;
    rise -= 61 / 2 * Time.deltaTime;
}
}
