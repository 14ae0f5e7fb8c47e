using UnityEngine;
public class Player : MonoBehaviour {
public CharacterController body;
float rise;
IEnumerator Hop() { rise = 4; yield return new WaitForSeconds(0.24f); rise = -4; }
void Update() {
    if (Input.GetButtonDown("Jump")) StartCoroutine(Hop());
    body.Move(Vector3.up * rise * Time.deltaTime);
}
}
