using UnityEngine;
public class Player : MonoBehaviour {
public CharacterController body;
float rise;
Coroutine early, late;
IEnumerator Early() { yield return new WaitForSeconds(0.24f); rise = -4; }
IEnumerator Late() { yield return new WaitForSeconds(0.44f); rise = -4; }
void Update() {
    if (Input.GetButtonDown("Jump")) {
        rise = 4; early = StartCoroutine(Early()); late = StartCoroutine(Late()); StopCoroutine(early);
    }
    body.Move(Vector3.up * rise * Time.deltaTime);
}
}
